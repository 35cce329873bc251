import { estimateTokenCount } from 'tokenx';
import { expect, test } from 'vitest';
import { mapOf } from '../../../testing/fixtures.ts';
import { begin, HANDBOOK, page } from '../../../testing/walk.ts';
import { walkerOf } from '../walker.ts';

const filler = 'The harbour office keeps ordinary hours through the year. '.repeat(12);
const SHARED = '## Battery safety\n\nNever charge a swollen battery.';
const map = await mapOf({
  ...HANDBOOK,
  'kit/buoy.md': page(
    { title: 'Buoys', reviews: [{ section: 'Battery', state: 'disputed', note: 'The workshop says 18 months' }] },
    `${filler}\n\n## Paint\n\nRed. ${filler}\n\n## Battery\n\n### Replacing\n\nReplace the battery every 24 months.\n\n## Chain\n\nSteel. ${filler}\n\n${SHARED}`,
  ),
  'kit/deep/gauge.md': page(
    { title: 'Gauges' },
    `## Mounting\n\nBolts. ${filler}\n\n## Power\n\nA gauge battery is replaced yearly.\n\n${SHARED}`,
  ),
  'kit/deep/old.md': page({ title: 'Old loggers', expires: '2020-01-01' }, 'Wind them by hand.'),
  'kit/manual.md': page(
    { title: 'Manual' },
    `## All\n\n${`${filler}\n\n`.repeat(20)}The winch holds two tonnes.\n\n${filler}`,
  ),
});
const brief = async (question, args) => (await begin(walkerOf(map), { question })).text('read', args);

test('a briefing has the sections that fit, with their disputes, and lists the rest', async () => {
  const text = await brief('When do I replace the battery?', { ids: 'kit/buoy', budget: 300 });
  expect(text).toMatch(
    /### Battery › Replacing \(#replacing\)\n\n.*DISPUTED: The workshop says 18 months.*\n\nReplace the battery every 24 months/,
  );
  expect(text).toContain('URL: https://handbook.example.com/kit/buoy/');
  expect(text).not.toContain('Steel.');
  expect(text).toMatch(/Left out: \d sections.*\n- `kit\/buoy`: .*#paint, #chain/);
});

test('an area draws on the documents beneath it, and says nothing twice', async () => {
  const text = await brief('When do I replace the battery? Is a swollen battery safe?', { ids: 'kit', budget: 800 });
  expect(text).toMatch(/^(?=.*every 24 months)(?=.*replaced yearly)/s);
  expect(text.match(/Never charge a swollen battery/g)).toHaveLength(1);
  expect(text).toContain('#battery-safety (the same text as one above)');
  expect(text).not.toMatch(/Wind them|harbour office/);
});

test.each([200, 300, 500, 1000, 2000])('a briefing keeps near a budget of %i', async (budget) => {
  for (const ids of ['kit', 'kit/manual', ['kit/buoy', 'kit/deep/gauge']]) {
    expect(estimateTokenCount(await brief('harbour office hours', { ids, budget }))).toBeLessThan(budget * 1.1 + 40);
  }
});

test('a section longer than the budget gives its best part, and says so', async () => {
  const text = await brief('What does the winch hold?', { ids: 'kit/manual', budget: 250 });
  expect(text).toMatch(/\[…\]\n\nThe winch holds two tonnes\..*Only part of this section.*map_read `kit\/manual#all`/s);
});

test('a replaced page keeps its warning, and an area offers only the revision in force', async () => {
  expect(await brief('days at home', { ids: 'people/remote-2024', budget: 500 })).toMatch(
    /REPLACED.*Two days at home.*Nothing was left out/s,
  );
  expect(await brief('days at home', { ids: 'people', budget: 900 })).toMatch(
    /^(?!.*Two days at home).*Three days at home/s,
  );
});

test('a decision table asks for its facts', async () => {
  const text = await brief('How much is the equipment stipend?', { ids: 'people', budget: 900 });
  expect(text).toContain('Which country employs you?');
  expect(text).not.toMatch(/900 dollars|500 euros/);
});

test('with no question on record, the reason stands in', async () => {
  const text = await brief(undefined, { ids: 'kit/buoy', budget: 330, why: 'what the chain is made of' });
  expect(text).toMatch(/fit the reason given.*Steel\./s);
});
