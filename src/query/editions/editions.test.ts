import { describe, expect, test } from 'vitest';
import { compareMaps } from '../../change/diff/compare.ts';
import { TRANSLATED, VERSIONED } from '../../testing/editions.ts';
import { mapOf, sourcesOf } from '../../testing/fixtures.ts';
import { begin } from '../../testing/walk.ts';
import { route } from '../router/route.ts';
import { walkerOf } from '../walk/walker.ts';

const asOf = '2026-06-01';

describe('versions', async () => {
  const map = await mapOf(VERSIONED);

  test.each([
    ['fake timers', {}, 'v3', 'the default'],
    ['fake timers in v1', {}, 'v1', 'the question says'],
    ["we're on 1.4. How do fake timers work?", {}, 'v1', 'the question says'],
    ['fake timers, tester@2.7.0', {}, 'v1', 'nearest earlier'],
    ['fake timers for 3 tests', { installed: '1.2.0' }, 'v1', 'installed'],
    ['fake timers in v3', { installed: '1.2.0' }, 'v3', 'the question says'],
    ['fake timers in v3', { facts: { version: 'next' } }, 'next', 'you gave'],
    ['fake timers', { facts: { version: 'banana' } }, 'v3', 'there is no version "banana"'],
  ])('%s with %j is answered from %s, once', async (question, options, version, why) => {
    const { results, editions } = await route(map, question, { asOf, ...options });
    expect(results.map(({ id }) => id).filter((id) => id.endsWith('timers'))).toEqual([`${version}/timers`]);
    expect(editions[0].why.join()).toContain(why);
  });

  test('the folder of a version, whose drafted line names its pages, is no suggestion', async () => {
    const { results } = await route(map, 'installation, snapshots and fake timers', { asOf });
    expect(results.map(({ id }) => id).sort()).toEqual(['v3/setup', 'v3/snapshots', 'v3/timers']);
  });

  test('a product that the title does not name is known by being on every page, and another is not', async () => {
    const pages = Object.entries(VERSIONED).map(([path, text]) => [
      path,
      path.endsWith('.md') ? `${text}\n\nSee Mocker.` : '',
    ]);
    const own = await mapOf(Object.fromEntries(pages));
    const first = async (question) => (await route(own, question, { asOf })).results[0].id;
    expect([await first('fake timers in Mocker 1'), await first('fake timers in Deno 1')]).toEqual([
      'v1/timers',
      'v3/timers',
    ]);
  });

  test('hop 0 has each page once, and names the other versions', async () => {
    const { first } = await begin(walkerOf(map));
    expect(first.match(/^- `\S+`/gm)).toEqual(['- `v3/setup`', '- `v3/snapshots`', '- `v3/timers`']);
    expect(first).toContain('Other versions: next (unreleased), v1.');
  });

  test.each([
    ['animation frames in v1', 'Not in v1; added in v3.'],
    ['the legacy jasmine runner', 'Not in v3; last in v1.'],
  ])('%s is said to be in another version', async (question, said) => {
    expect((await begin(walkerOf(map), { question })).first).toContain(said);
  });

  test('a page says where it is the same and what differs, and gives the difference', async () => {
    const { text } = await begin(walkerOf(map), { facts: { version: '1' } });
    expect(await text('read', { ids: ['v1/setup'] })).toContain('The same in next, v3.');
    expect(await text('read', { ids: ['v3/timers'] })).toMatch(
      /OTHER EDITION.*`v1\/timers`.*In next: other text in #animation-frames\. In v1: no #animation-frames\./s,
    );
    expect(await text('read', { ids: ['v3/timers'], compare: 'next' })).toContain(
      'Changed: Animation frames (#animation-frames)\n-Advance to the next animation frame.\n+Frames are now automatic.',
    );
  });
});

describe('languages', async () => {
  const ages = new Map([
    ['en/search.md', { added: '2025-01-01', changed: '2026-03-01' }],
    ['de/search.md', { added: '2025-01-01', changed: '2025-06-01' }],
  ]);
  const map = await mapOf(TRANSLATED, { ages });

  test.each([
    ['How do I change the colours?', {}, 'en/colours'],
    ['Wie ändere ich die Farben?', {}, 'de/colours'],
    ['アクセントカラーを変更したい', {}, 'ja/colours'],
    ['How do I change the colours?', { lang: 'German' }, 'de/colours'],
  ])('%s with %j gets %s', async (question, facts, id) => {
    const { results } = await route(map, question, { asOf, facts });
    expect(results.map((result) => result.id).filter((one) => one.endsWith('colours'))).toEqual([id]);
    expect(results[0].id).toBe(id);
  });

  test('a page that is not translated comes in the default language, and says so', async () => {
    const { results } = await route(map, 'Wo ist die Sitemap?', { asOf });
    expect(results[0]).toMatchObject({ id: 'en/sitemap', notes: ['Not translated into de: this is in en.'] });
  });

  test('a translation that is older than its source says so, in the first reply too', async () => {
    const { first } = await begin(walkerOf(map), { question: 'Wie finden Leser die Seiten?' });
    expect(first).toContain('TRANSLATION BEHIND: its source, `en/search`, was changed later, on 2026-03-01.');
  });

  test('diff names the translations that a change leaves behind', async () => {
    const head = {
      ...TRANSLATED,
      'en/search.md': '# Search\n\nPress the slash key.',
      'ja/search.md': '# 検索\n\nスラッシュ',
    };
    const { leftBehind } = await compareMaps(sourcesOf(TRANSLATED), sourcesOf(head), { keeps: [], day: asOf });
    expect(leftBehind).toEqual([{ id: 'en/search', translations: ['de/search'] }]);
  });
});
