import { expect, test } from 'vitest';
import { Walker } from '../src/query/walk/walker.ts';
import { builtFolderOf } from '../src/testing/fixtures.ts';
import { begin, page } from '../src/testing/walk.ts';
import { listAreas, withAreas } from './instructions.ts';
import { mountMaps } from './node/maps/mounts.ts';

const staff = { audience: ['staff'] };
const FILES = {
  'index.md': page({ title: 'Handbook', audience: ['staff', 'public'] }),
  'pay/old.md': page({ title: 'Bonus rule', effective: '2024-01-01' }, 'The bonus is five percent.'),
  'pay/zqxnew.md': page(
    {
      ...staff,
      title: 'zqxtitle',
      use_when: 'zqxline bonus',
      supersedes: 'pay/old',
      effective: '2026-01-01',
      aliases: ['pay/zqxalias'],
    },
    'zqxbody bonus',
  ),
  'pay/dates.md': page(
    {
      title: 'Payday',
      topics: ['Salary'],
      sources: ['zqxarea/zqxplan'],
      elsewhere: [{ when: 'You ask about a merger', go: 'zqxarea/zqxplan' }],
    },
    'The 25th. See [zqxplantitle](../zqxarea/zqxplan.md "zqxlinktitle").',
  ),
  'pay/rates/index.md': page({
    title: 'Rates',
    conditions: { grade: { ask: 'Which grade?', values: { g1: ['junior'], g2: ['director'] } } },
  }),
  'pay/rates/g1.md': page({ title: 'Junior rate', applies_to: { grade: 'g1' } }),
  'pay/rates/zqxcase.md': page({ ...staff, title: 'zqxcasetitle', applies_to: { grade: 'g2' } }, 'zqxrate'),
  'zqxarea/index.md': page({ ...staff, use_when: 'zqxarealine' }),
  'zqxarea/zqxother.md': 'zqxtext',
  'zqxarea/zqxplan.md': page(
    { title: 'zqxplantitle', topics: ['Salary', 'zqxtopic'], keywords: ['zqxkeyword'], owner: 'zqxowner' },
    '## zqxheading\n\nThe merger and the bonus.',
  ),
};

/** All that an agent can get, less the words that it sent itself. */
async function everything(audience) {
  const mounts = mountMaps([{ source: await builtFolderOf(FILES, { audience }) }]);
  const { first, step } = await begin(new Walker(mounts), { question: 'bonus merger director rate' });
  const said = [first, withAreas('', await listAreas(mounts))];
  const ask = async (tool, args, sent = '\0') => said.push((await step(tool, args)).text.replaceAll(sent, ''));
  const ids = Object.keys(FILES).map((path) => path.replace(/(\/index)?\.md$/, ''));
  for (const id of [...ids, ...ids.map((one) => `${one}x`), 'pay', 'pay/zqxalias', '_topics']) {
    const sent = `"${id}"`;
    await ask('table', { ids: id }, sent);
    await ask('table', { ids: id, facts: { grade: 'director' } }, sent);
    await ask('read', { ids: id }, sent);
    await ask('read', { ids: id, budget: 5000 }, sent);
    await ask('search', { query: 'bonus', within: id }, sent);
  }
  for (const query of ['merger', 'salary', 'zqxbody', 'zqxbodx', 'zqxkeyword', 'zqxowner'])
    await ask('search', { query }, query);
  return said.join('\n');
}

test('no reply from a public build holds a word of a hidden page', async () => {
  const text = await everything('public');
  expect(text.match(/.*zqx.*/gi)).toBeNull();
  expect(text).toMatch(/REPLACED: this text was replaced by a revision that is not available here/);
  expect(text).toMatch(/for grade g2 \(director\):\nNot covered/);
  expect(text).toContain('Not covered here: You ask about a merger');
});

test('the same calls find those words in the build for staff', async () => {
  const text = await everything('staff');
  for (const word of ['title', 'line', 'body', 'case', 'rate', 'arealine', 'topic', 'owner', 'heading', 'plantitle'])
    expect(text).toContain(`zqx${word}`);
});
