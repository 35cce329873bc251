import type { Files } from './fixtures.ts';

const timers = (extra: string): string =>
  `# Fake timers\n\nReplace the clock in a test.\n\n## Advancing time\n\nCall the advance function.\n${extra}`;
const SHARED = {
  'setup.md': '# Installation\n\nInstall the package with npm.',
  'snapshots.md': '# Snapshots\n\nCompare rendered output with a stored copy.',
};
const version = (name: string, files: Files): Files =>
  Object.fromEntries(Object.entries({ ...SHARED, ...files }).map(([path, text]) => [`${name}/${path}`, text]));

/** A tool's manual in three versions, of which the newest is not released. */
export const VERSIONED: Files = {
  'fingerpost.yaml': 'title: Tester\neditions: {package: tester}\n',
  ...version('v1', { 'timers.md': timers(''), 'jasmine.md': '# Jasmine runner\n\nThe legacy jasmine runner.' }),
  ...version('v3', { 'timers.md': timers('\n## Animation frames\n\nAdvance to the next animation frame.\n') }),
  ...version('next', { 'timers.md': timers('\n## Animation frames\n\nFrames are now automatic.\n') }),
};

/** A guide in English, German and Japanese. One page is in English alone. */
export const TRANSLATED: Files = {
  'en/search.md': '# Search\n\nReaders find pages with the search box.',
  'en/colours.md': '# Colours\n\nChange the accent colour of the theme.',
  'en/deploy.md': '# Deploying\n\nUpload the built folder to your host.',
  'en/sitemap.md': '# Sitemap\n\nThe sitemap lists every address for crawlers.',
  'de/search.md': '# Suche\n\nLeser finden die Seiten mit dem Suchfeld.',
  'de/colours.md': '# Farben\n\nDie Akzentfarbe des Designs lässt sich ändern.',
  'de/deploy.md': '# Veröffentlichen\n\nLade den fertigen Ordner auf den Server.',
  'ja/search.md': '# 検索\n\n読者は検索ボックスでページを探します。',
  'ja/colours.md': '# 色\n\nテーマのアクセントカラーを変更します。',
  'ja/deploy.md': '# デプロイ\n\nビルドしたフォルダをアップロードします。',
};
