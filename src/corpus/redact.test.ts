import { expect, test } from 'vitest';
import { compileMap } from '../compile/map.ts';
import { corpusOf } from '../testing/fixtures.ts';
import { page } from '../testing/walk.ts';

const SITE = 'https://example.com/handbook/';
const ADDRESS = `${SITE}staff/zqplan/`;

async function published(text, audience) {
  const corpus = corpusOf(
    {
      'fingerpost.yaml': `url: ${SITE}\n`,
      'index.md': page({ audience: ['public', 'staff'] }),
      'staff/zqplan.md': page({ audience: ['staff'], aliases: ['zqold'] }, '## Zqlayoffs\n\nIn May.'),
      'open/page.md': text,
    },
    { audience },
  );
  const { files } = await compileMap(corpus, {});
  return [...files].map(([, bytes]) => Buffer.from(bytes).toString()).join('\n');
}

test.each([
  ['a link to its address', page({}, `Read [this](${ADDRESS}#zqlayoffs) before you go on with it.`)],
  ['its address alone', page({}, `Read <${ADDRESS}>, or ${SITE}zqold/ or else ${SITE}staff/zqplan.md today.`)],
  ['a hand-off to its address', page({ elsewhere: [{ when: 'You are staff', go: ADDRESS }] })],
  ['a source', page({ sources: [ADDRESS] })],
  ['a redirect', page({ redirect_to: ADDRESS })],
  ['a link that says its alias', page({}, 'Read [zqold](/zqold) before you go on with it.')],
  ['a link that says its heading', page({}, 'Read [Zqlayoffs](../staff/zqplan.md#zqlayoffs) before you go on.')],
])('a hidden page is not given away by %s', async (_, text) => {
  expect((await published(text, 'public')).match(/zq(plan|old|layoffs)/gi)).toBeNull();
});

test('other addresses stay as they were written', async () => {
  const others = ['https://example.com/staff/zqplan/', 'https://other.example/handbook/staff/zqplan/', `${SITE}open/`];
  const text = await published(page({}, others.map((url) => `See [it](${url}).`).join(' ')), 'public');
  for (const url of others) expect(text).toContain(`(${url})`);
  expect(await published(page({ sources: [ADDRESS] }), 'staff')).toContain(ADDRESS);
});
