import { expect, test } from 'vitest';
import { readPage } from '../../../testing/dialects.ts';

test('a hero opens the page, and its links are reported where they stand', () => {
  const { text, node } = readPage(`---
title: Home
hero:
  title: Ship <em>maps</em>
  tagline: Small &amp; quick
  actions:
    - text: Start
      link: /a/other/
---
Body.`);
  expect(text).toBe('**Ship <em>maps</em>**\n\nSmall & quick\n\n- [Start](id:a/other)\n\nBody.');
  expect(node.file?.links).toMatchObject([{ url: '/a/other/', line: 8 }]);
});

test('a page with no title takes the name in its hero, and features are cards', () => {
  const { text, node } = readPage(`---
layout: home
hero:
  name: Atlas
  text: Maps for teams
features:
  - { icon: ⚡, title: Quick, details: Builds in <code>1 s</code>., link: ./other, linkText: More }
  - { icon: <span class="x"></span>, title: Small, details: One file. }
---`);
  expect(node.title).toBe('Atlas');
  expect(text).toMatch(
    /^\*\*Maps for teams\*\*\n.*\[⚡ Quick\]\(id:a\/other\).*Builds in `1 s`\..*\[More\].*Small.*One file\.$/s,
  );
});

test.each(['hero: cover.png', 'hero: {}', 'hero: { actions: 3, image: [] }'])('%s shows nothing', (line) => {
  expect(readPage(`---\ntitle: T\n${line}\n---\nBody.`).text).toBe('Body.');
});
