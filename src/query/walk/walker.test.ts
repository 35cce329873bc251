import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mapOf } from '../../testing/fixtures.ts';
import { begin, HANDBOOK, handleIn } from '../../testing/walk.ts';
import { replayWalk } from './replay.ts';
import { TOOLS } from './step.ts';
import { summariseWalks } from './summary.ts';
import { Walker, walkerOf } from './walker.ts';

const map = await mapOf(HANDBOOK);
const start = (args?) => begin(walkerOf(map), args);

describe('hop 0', () => {
  test('gives a handle, the areas and a shortlist', async () => {
    const { first } = await start({ question: 'Are tolls refunded when I drive my own car?' });
    expect(first.replaceAll(handleIn(first), 'HANDLE')).toMatchSnapshot();
  });

  test('is the only reply that may say "not here"', async () => {
    const { first, text } = await start();
    expect(first).toMatch(/not in this map/);
    const others = [await text('table', { ids: 'travel' }), await text('search', { query: 'submarine periscope' })];
    for (const reply of others) expect(reply).not.toMatch(/not in this map|not here/i);
    expect(others[0]).toContain('speaks only of `travel`');
    expect(others[1]).toContain('not about what the map holds');
  });

  test('keeps a date from the question for the rest of the walk', async () => {
    const { walk, text } = await start({ as_of: undefined, question: 'What was the remote work rule on 3 May 2025?' });
    expect(walk).toContain('-20250503-');
    expect(await text('read', { ids: 'people/remote-2024' })).not.toContain('REPLACED');
    expect(await text('read', { ids: 'people/remote' })).toMatch(/^NOT YET IN FORCE/);
  });

  test('refuses a date that is none', async () => {
    expect(await walkerOf(map).start({ as_of: '2026-02-30' })).toEqual({
      refused: true,
      text: expect.stringContaining('YYYY-MM-DD'),
    });
  });

  test('with no map, says how to add one', async () => {
    expect((await new Walker([]).start()).text).toMatch(/No map is mounted.*fingerpost mcp OUT/);
  });
});

describe.each(['table', 'read', 'search'])('map_%s', (tool) => {
  const subject = tool === 'search' ? { query: 'visa' } : { ids: ['travel'] };

  test.each([undefined, 'abc', '0000000000-20260601-0000'])('is refused with the handle %s', async (walk) => {
    const { refused, text } = await walkerOf(map).step(tool, { ...subject, walk, why: 'to see' });
    expect(refused).toBe(true);
    expect(text).toContain('First: map_start {"question"');
    expect(JSON.parse(text.split(`Then: map_${tool} `)[1])).toEqual({
      ...subject,
      walk: '<the handle>',
      why: 'to see',
    });
  });

  test.each([undefined, ' ', '…'])('is refused with the reason %s, and the call given works', async (why) => {
    const { step } = await start();
    const { refused, text } = await step(tool, { ...subject, why });
    expect(refused).toBe(true);
    expect((await step(tool, JSON.parse(text.split(`Call: map_${tool} `)[1]))).refused).toBeUndefined();
  });
});

describe('ids', () => {
  test.each([
    'People/Leave',
    'holiday',
    '/people/leave.md',
    'https://handbook.example.com/people/leave/',
    '["people/leave"]',
  ])('%s names the page', async (ids) =>
    expect(await (await start()).text('read', { ids })).toContain('You get 25 days.'),
  );

  test('an unknown one gets the nearest, and does not cost the others', async () => {
    const { step, text } = await start();
    expect(await step('read', { ids: ['people/milage'] })).toEqual({
      refused: true,
      text: 'No id "people/milage". Nearest: `travel/mileage`',
    });
    expect(await text('read', { ids: ['people/milage', 'travel/visas'] })).toMatch(
      /Nearest: `travel\/mileage`.*Ask the consulate/s,
    );
  });

  test('the wrong tool for a node leads on', async () => {
    const { text } = await start();
    expect(await text('table', { ids: 'travel/visas' })).toContain('Read it with map_read');
    expect(await text('read', { ids: 'travel' })).toContain('map_table `travel` lists the 2 documents');
    for (const tool of ['table', 'read']) expect(await text(tool, { ids: '_topics' })).toContain('# Topics');
  });
});

describe('reading', () => {
  test('a section stands alone, under its own URL', async () => {
    const { text, step } = await start();
    const reply = await text('read', { ids: 'people/leave#carrying-over' });
    expect(reply).toContain('URL: https://handbook.example.com/people/leave/#carrying-over');
    expect(reply).toMatch(/Five days carry over\.\n\n\[Only part of the page/);
    expect(await text('read', { ids: 'people/leave', section: 'examples' })).toMatch(
      /^(?!.*Five days).*A week in May/s,
    );
    expect(await step('read', { ids: 'people/leave#nope' })).toEqual({
      refused: true,
      text: expect.stringContaining('#carrying-over'),
    });
  });

  test('several documents are set apart, each once and under its own warning', async () => {
    const reply = await (await start()).text('read', {
      ids: ['people/leave', 'holiday', 'people/leave#examples', 'people/remote-2024'],
    });
    expect(reply.match(/A week in May/g)).toHaveLength(1);
    expect(reply).toContain('===== 2 of 2: `people/remote-2024` =====\nREPLACED');
  });
});

describe('tables', () => {
  test('several areas are one working table, with no row twice', async () => {
    const reply = await (await start()).text('table', { ids: ['people', 'travel', 'people/stipend', 'TRAVEL'] });
    expect(reply).toMatchSnapshot();
    expect(reply.match(/Which country employs you/g)).toHaveLength(1);
  });

  test('facts narrow a decision table, also one that is inline', async () => {
    const { text } = await start();
    for (const ids of ['people/stipend', 'people']) {
      const reply = await text('table', { ids, facts: { country: 'Portugal' } });
      expect(reply).toContain('`people/stipend/pt`');
      expect(reply).not.toMatch(/stipend\/ca|Facts not used/);
    }
    expect(await text('table', { ids: 'people/stipend', facts: '{"country":"Peru"}' })).toMatch(
      /"Peru" is not a value.*ca \(Canada\)/s,
    );
  });

  test.each([
    ['folded', false],
    ['flat', true],
  ])('a %s table shows a small sub-area inline, and a large one: %s', async (tables, large) => {
    const documents = (area, count) =>
      Array.from({ length: count }, (_, index) => [`a/${area}/d${index}.md`, `# D${index}`]);
    const files = {
      'fingerpost.yaml': `tables: ${tables}`,
      ...Object.fromEntries([...documents('small', 3), ...documents('large', 12)]),
    };
    const { first, text } = await begin(walkerOf(await mapOf(files)));
    const reply = await text('table', { ids: 'a' });
    expect(reply).toMatch(/^ {2}- `a\/small\/d2` .*~\d+ tokens/m);
    expect(reply.includes('`a/large/d11`')).toBe(large);
    expect(first.match(/^ *- `/gm)).toHaveLength(1);
  });
});

describe('notices', () => {
  test('a walk is told once which area it left, also after hop 0', async () => {
    const { text } = await start();
    expect(await text('table', { ids: 'people' })).not.toContain('Note:');
    expect(await text('read', { ids: 'people/leave' })).not.toContain('Note:');
    await text('start');
    expect(await text('read', { ids: 'travel/visas' })).toMatch(
      /^Note: This walk has left the area `people` for `travel`/,
    );
    expect(await text('read', { ids: 'travel/mileage' })).not.toContain('Note:');
  });

  test('a table of both areas leaves neither', async () => {
    const { text } = await start();
    await text('table', { ids: 'people' });
    expect(await text('table', { ids: ['people', 'travel'] })).not.toContain('Note:');
  });

  test('a search hit outside the areas walked is pointed out', async () => {
    const { text } = await start();
    expect(await text('search', { query: 'tolls refunded' })).not.toContain('Note:');
    await text('table', { ids: 'people' });
    expect(await text('search', { query: 'tolls refunded' })).toMatch(
      /^Note: Found outside the areas walked so far \(`people`\): `travel\/mileage`/,
    );
    expect(await text('search', { query: 'tolls refunded', within: 'people' })).not.toContain('travel/mileage');
  });

  test('a process that lacks the trail gives the same page without them', async () => {
    const { walk, text } = await start();
    await text('table', { ids: 'people' });
    const elsewhere = await walkerOf(map).read({ walk, why: 'to see', ids: 'travel/visas' });
    expect((await text('read', { ids: 'travel/visas' })).replace(/^Note: .*\n\n/, '')).toBe(elsewhere.text);
  });

  test('trails are bounded: the oldest is forgotten, and its walk goes on', async () => {
    const walker = walkerOf(map);
    const { text } = await begin(walker);
    await text('table', { ids: 'people' });
    for (let count = 0; count < 2000; count++) await walker.start();
    expect(await text('table', { ids: 'travel' })).not.toContain('Note:');
  });
});

test('a recorded walk replays to the same replies, and sums up what went wrong', async () => {
  const records = [];
  const { walk, first, text } = await begin(walkerOf(map, { record: (some) => records.push(...some) }), {
    question: 'holiday booking',
  });
  const replies = [
    first,
    await text('table', { ids: 'people' }),
    await text('search', { query: 'tolls' }),
    await text('read', { ids: 'travel/mileage' }),
  ];
  const [summary] = summariseWalks(records);
  expect(summary).toMatchObject({
    question: 'holiday booking',
    reached: ['people/leave', 'travel/mileage'],
    left: ['people'],
    onlyBySearch: ['travel/mileage'],
  });
  const again = (await replayWalk(map, summary)).map(({ reply }) => reply.text);
  expect(again.map((reply) => reply.replaceAll(handleIn(again[0]), walk))).toEqual(replies);
});

test('the area in which a walk found its page is not counted as left', async () => {
  const records = [];
  const { text } = await begin(walkerOf(map, { record: (some) => records.push(...some) }));
  await text('read', { ids: 'travel/mileage' });
  await text('table', { ids: 'people' });
  expect(summariseWalks(records)).toMatchObject([{ reached: ['travel/mileage'], left: [] }]);
});

test('any arguments get a reply within the limits, and never an exception', async () => {
  const walker = walkerOf(map);
  const { walk } = await begin(walker);
  const id = fc.constantFrom(
    'people',
    'people/stipend',
    'people/leave#',
    'index',
    '_topics#x',
    '../..',
    '__proto__',
    '%',
    'x'.repeat(8000),
  );
  const any = fc.oneof(
    fc.jsonValue(),
    fc.string({ unit: 'binary' }),
    id,
    fc.array(id),
    fc.dictionary(fc.constantFrom('country', 'constructor'), fc.jsonValue()),
  );
  const keys = ['ids', 'facts', 'section', 'budget', 'page', 'query', 'within', 'question', 'as_of'];
  const some = fc.dictionary(fc.constantFrom(...keys), any, { maxKeys: 2 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...TOOLS), id, some, async (tool, ids, args) => {
      const { text } = await walker.step(tool, { walk, why: 'fuzzing', ids, query: 'leave', ...args });
      expect(Buffer.byteLength(text)).toBeLessThan(8000);
      expect(text).not.toMatch(/^$|\bundefined\b|\[object /);
    }),
    { seed: 20_260_728, numRuns: 1500 },
  );
});
