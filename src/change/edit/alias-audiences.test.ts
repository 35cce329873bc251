import { expect, test } from 'vitest';
import { compileMap } from '../../compile/map.ts';
import { parseCorpus } from '../../corpus/corpus.ts';
import { sourcesOf } from '../../testing/fixtures.ts';
import { page } from '../../testing/walk.ts';
import { decide } from './decide.ts';
import { Workspace } from './workspace.ts';

const filesWith = (path, keys) => ({
  'index.md': page({ audience: ['public', 'staff'] }),
  'help/hours.md': page({ title: 'Hours' }),
  'help/news.md': page({}, `First read [Zqtitle](../${path}), and then come back.`),
  [path]: page({ title: 'Zqtitle', aliases: ['zqearlier'], ...keys }),
});

function decided(sources, ...decisions) {
  const workspace = new Workspace(sources);
  for (const decision of decisions) decide(workspace, decision);
  return (audience) => parseCorpus(workspace.sources, { audience });
}

const markersIn = async (corpus) =>
  [...(await compileMap(corpus)).files].flatMap(
    ([, bytes]) => `${Buffer.from(bytes)}`.match(/zq(plan|title|earlier|area)/gi) ?? [],
  );

test.each([
  ['a page for staff', 'help/zqplan', { audience: ['staff'] }],
  ['the last page of an area', 'zqarea/zqplan', { audience: ['staff'] }],
  ['a draft', 'help/zqplan', { draft: true }],
])('the public learns nothing of %s from the page that takes over', async (_, id, keys) => {
  const seenBy = decided(
    sourcesOf(filesWith(`${id}.md`, keys)),
    { op: 'delete', id, to: 'help/hours' },
    { op: 'move', id: 'help/hours', to: 'help/times' },
  );
  expect(await markersIn(seenBy('public'))).toEqual([]);
  expect(seenBy('public').nodes.get('help/times').aliases).toEqual(['help/hours']);
  expect(seenBy(undefined).nodes.get('help/news').targets).toEqual([{ kind: 'node', id: 'help/times' }]);
  expect(seenBy('staff').nodes.get('help/times').aliases.includes(id)).toBe(!keys.draft);
});

test('a page that moves into the open does not name the area that it left', async () => {
  const files = {
    ...filesWith('zqarea/plan.md', { title: 'Plan', aliases: [] }),
    'help/news.md': '',
    'zqarea.md': page({ audience: ['staff'] }),
  };
  const seenBy = decided(
    sourcesOf(files),
    { op: 'move', id: 'zqarea/plan', to: 'help/plan' },
    { op: 'delete', id: 'zqarea' },
  );
  expect(await markersIn(seenBy('public'))).toEqual([]);
  expect(seenBy('staff').nodes.get('help/plan').aliases).toEqual(['zqarea/plan']);
});
