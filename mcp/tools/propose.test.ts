import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { buildMap } from '../../src/build/build.ts';
import { applyChangeSet } from '../../src/change/apply/apply.ts';
import { diffAgainst } from '../../src/change/diff/diff.ts';
import { importSource } from '../../src/import/import.ts';
import { walkerOf } from '../../src/query/walk/walker.ts';
import { folderOf, mapOf } from '../../src/testing/fixtures.ts';
import { HANDBOOK, repositoryOf } from '../../src/testing/repository.ts';
import { openLocation } from '../node/maps/location.ts';
import { proposeTool } from './propose.ts';

const CARS = {
  op: 'create',
  id: 'travel/cars',
  title: 'Hire cars',
  line: 'You rent a car',
  body: 'Take the {full} insurance.\n\n```\n\ttabbed\n```',
};

async function walkOn(map, question = 'Can I rent a car?') {
  const walker = walkerOf(map);
  const { text: start } = await walker.start({ question });
  const walk = /^walk: (\S+)/.exec(start)[1];
  const propose = (decisions) => proposeTool.run({ walk, why: 'Nothing covers hire cars', decisions }, walker);
  return { start, propose, read: (ids) => walker.read({ walk, why: 'It fits', ids }) };
}

const setIn = (text) => ({ name: 'change.yaml', text: /^(`{3,})yaml\n(.*?)\n\1$/ms.exec(text)[2] });

async function built(dir) {
  const out = join(folderOf(), 'out');
  await buildMap(dir, { out });
  return openLocation(out);
}

describe('map_propose', () => {
  it('takes a proposal through apply, the gate, a squash merge and a rebuild, to a walk that finds the page', async () => {
    const repository = repositoryOf(HANDBOOK);
    const { dir, git } = repository;
    const remote = repository.addRemote();
    const before = repository.state();
    const { start, propose } = await walkOn(await built(dir));
    expect(start).not.toContain('travel/cars');
    expect((await propose([CARS])).text).toMatch(/^Undecided: travel\..*trains and hotels.*\+ travel\/cars/s);
    const { text } = await propose([CARS, { op: 'keep', id: 'travel' }]);
    expect(repository.state()).toBe(before);

    const { branch } = await applyChangeSet(dir, setIn(text));
    git('push', '--quiet', 'origin', branch);
    const reviewer = folderOf();
    git('clone', '--quiet', '--branch', branch, remote, reviewer);
    expect(await diffAgainst(join(reviewer, 'docs'), { base: 'origin/main' })).toMatchObject({
      passes: true,
      tables: [{ id: 'travel', decision: 'kept' }],
    });
    git('merge', '--quiet', '--squash', branch);
    git('commit', '--quiet', '--no-edit');
    expect((await diffAgainst(dir, { base: 'HEAD~1' })).passes).toBe(true);

    const walk = await walkOn(await built(dir));
    expect(walk.start).toContain('travel/cars');
    expect((await walk.read(['travel/cars'])).text).toContain(CARS.body);
  });

  it.each([
    [[{ op: 'move', id: 'people/benefits', to: 'travel/perks' }]],
    [
      [
        { op: 'create', kind: 'area', id: 'travel/booking', title: 'Booking', line: 'trains' },
        { op: 'move', id: 'travel/trains', to: 'travel/booking/trains' },
      ],
    ],
    [
      [
        { op: 'revise', id: 'people/benefits/us-stipend', effective: '2027-01-01', body: 'More.' },
        { op: 'reword', id: 'people/benefits', line: ['stipends.', 'by year'] },
      ],
    ],
    [[{ op: 'delete', id: 'travel/trains', to: 'travel/hotels' }]],
    [
      [
        { op: 'challenge', id: 'people/leave', section: 'Holidays', note: 'It is 28.' },
        { op: 'reword', id: 'people/leave', title: 'Time off' },
      ],
    ],
  ])('asks for the same decisions as apply does: %j', async (decisions) => {
    const { propose } = await walkOn(await mapOf(HANDBOOK));
    const keeps = /^Undecided: (.*)\. /
      .exec((await propose(decisions)).text)[1]
      .split(', ')
      .map((id) => ({ op: 'keep', id }));
    const applied = await applyChangeSet(
      repositoryOf(HANDBOOK).dir,
      setIn((await propose([...decisions, ...keeps])).text),
      { dryRun: true },
    );
    expect(applied).toEqual({ accepted: true, text: expect.not.stringContaining('Kept without need') });
  });

  it('pins the files that it read, so that apply refuses a stale proposal', async () => {
    const { propose } = await walkOn(await mapOf(HANDBOOK));
    const { text } = await propose({ op: 'write', id: 'people/leave', section: 'Sickness', body: 'Send a message.' });
    const { dir } = repositoryOf({ ...HANDBOOK, 'people/leave.md': `${HANDBOOK['people/leave.md']}More.\n` });
    expect((await applyChangeSet(dir, setIn(text))).text).toContain('people/leave.md has changed');
  });

  it('suggests places, and warns of a look-alike', async () => {
    const { propose } = await walkOn(await mapOf(HANDBOOK));
    const { text } = await propose([
      { op: 'create', title: 'UK technology stipend', line: 'You work in the UK and buy equipment' },
    ]);
    expect(text).toMatch(/look-alike.*people\/benefits\/us-stipend.*Places that suit.*\n- people\/benefits \|/s);
    expect((await propose([CARS])).text).not.toContain('look-alike');
  });

  it.each([
    [[{ op: 'reword', id: 'travel/train', line: 'x' }], /Decision 1 \(reword\).*Did you mean "travel\/trains"/],
    [[{ op: 'write', id: 'people/leave', section: 'Pay', body: 'x' }], /Its sections are: top; Sickness; Holidays/],
    [[{ op: 'adjudicate', id: 'people/leave', section: 'Holidays', verdict: 'accept' }], /not disputed/],
    [[{ ...CARS, id: '../cars' }], /leaves the content folder/],
    [[{ ...CARS, id: 'travel/hotels' }], /already in the map/],
    [[{ op: 'add' }], /The ops are create/],
    ['nonsense', /has no "op"/],
  ])('refuses %j, with the fix', async (decisions, said) => {
    const { propose } = await walkOn(await mapOf(HANDBOOK));
    expect(await propose(decisions)).toEqual({ refused: true, text: expect.stringMatching(said) });
  });

  it.each([
    ['https://git.example.com/t/h/issues', /^https:\/\/git\.example\.com\/t\/h\/issues\/new\?title=/, 'body'],
    ['https://git.example.com/t/h/-/issues', /\/-\/issues\/new\?/, 'issue[description]'],
    ['https://forms.example/f?entry.1={body}', /^https:\/\/forms\.example\/f\?entry\.1=/, 'entry.1'],
    ['handbook@example.com', /^mailto:handbook@example\.com\?subject=/, 'body'],
  ])('links to %s with a report that becomes a route test', async (report, shape, field) => {
    const files = { ...HANDBOOK, 'fingerpost.yaml': `report: "${report}"` };
    const map = await mapOf(files);
    const { propose, read } = await walkOn(map, 'Is a sleeper a room for the night?');
    await read(['travel/hotels']);
    const link = (await propose([])).text.split('\n').at(-1);
    expect(link).toMatch(shape);
    const body = new URL(link).searchParams.get(field);
    expect(body).toContain(`Build: ${map.manifest.build}`);

    const mail = join(
      folderOf({ 'mail.txt': `Hello,\n\n${body.replace(/^/gm, '> ').replace('a room', 'a\n> room')}\n\nThanks` }),
      'mail.txt',
    );
    const { dir, read: fileOf } = repositoryOf(files);
    await expect(importSource(mail, dir)).rejects.toThrow(/--gold/);
    expect((await importSource(mail, dir, { gold: ['travel/trains'] })).text).toContain('It fails until');
    expect(fileOf('questions.yaml')).toBe(
      '- question: Is a sleeper a room for the night?\n  gold: [travel/trains]\n  not: [travel/hotels]\n',
    );
  });
});

describe('what an agent passes on from a walk', () => {
  it('reports as read the clear fit that the first reply quoted', async () => {
    const map = await mapOf({ ...HANDBOOK, 'fingerpost.yaml': 'report: https://forms.example.com/?text={body}' });
    const { propose } = await walkOn(map, 'travel/hotels');
    expect(decodeURIComponent((await propose([])).text.split('\n').at(-1))).toContain('Page read: travel/hotels');
  });

  it('takes id#anchor as that section', async () => {
    const { propose } = await walkOn(await mapOf(HANDBOOK));
    const { text } = await propose([
      { op: 'write', id: 'people/leave#sickness', body: 'Text your manager.' },
      { op: 'challenge', id: 'people/leave#holidays', note: 'It is 28 days.' },
    ]);
    expect(setIn(text).text).toMatch(/id: people\/leave\n +section: sickness.*section: holidays/s);
  });

  it('refuses to revise a text that has been replaced, as apply would', async () => {
    const rail = '---\nsupersedes: travel/trains\neffective: 2024-01-01\n---\nBook any seat.';
    const { propose } = await walkOn(await mapOf({ ...HANDBOOK, 'travel/rail.md': rail }));
    const { text } = await propose([{ op: 'revise', id: 'travel/trains', effective: '2027-01-01' }]);
    expect(text).toContain('"travel/rail" has replaced "travel/trains"');
  });

  it('does not call the area of a new page its look-alike', async () => {
    const { propose } = await walkOn(await mapOf(HANDBOOK));
    const { text } = await propose([{ op: 'create', title: 'Air travel', line: 'You book a flight' }]);
    expect(text).toMatch(/^Places that suit/);
  });
});
