import { expect, test } from 'vitest';
import { folderOf } from '../../src/testing/fixtures.ts';
import { OLD_URLS } from './old-urls.ts';
import { Output, readHtml } from './output.ts';
import { findRawSyntax } from './raw-syntax.ts';

test.each(['!!! note "Title"', '::: tip', '=== "Tab"', "import Tabs from '@theme/Tabs'", '{{#include a.md}}'])(
  '%s is raw syntax in prose, and not in code',
  (text) => {
    expect(findRawSyntax(readHtml(`<main><p>${text}</p></main>`).prose)).toBeDefined();
    expect(findRawSyntax(readHtml(`<main><pre>${text}</pre></main>`).prose)).toBeUndefined();
  },
);

test('a URL is followed through redirects to its page, and not round a loop', () => {
  const moved = (to) => `<meta http-equiv="refresh" content="0;url=${to}">`;
  const output = new Output(
    folderOf({
      'a/index.html': '<link type="text/markdown" href="/docs/a.md">',
      'old.html': moved('a/'),
      'loop/index.html': moved('/loop/'),
    }),
    '/',
  );
  expect(output.idIn(output.follow('/old.html'))).toBe('docs/a');
  expect([output.follow('/loop'), output.follow('/absent')]).toEqual([undefined, undefined]);
});

test("old URLs follow the generator's scheme", () => {
  const dir = folderOf({
    'versions.json': '["2.0"]',
    'docs/01-start/Set.md': '---\nid: setup\n---\n',
    'docs/_part.md': '',
    'versioned_docs/version-2.0/a.md': '---\nslug: /first\n---\n',
  });
  expect(OLD_URLS.docusaurus(dir).map(({ url }) => url)).toEqual(['docs/next/start/setup', 'docs/first']);
});
