// The floor under `check` and `build`: read and parse every page, and keep nothing.
// This folder's programs are JavaScript, or Node would spend their time on stripping types.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { markdownToMdast } from 'satteri';
import { parseDocument } from 'yaml';

const [dir = ''] = process.argv.slice(2);
let pages = 0;
for (const path of readdirSync(dir, { recursive: true, encoding: 'utf8' })) {
  if (!path.endsWith('.md') || /(^|\/)\./.test(path)) continue;
  const text = readFileSync(join(dir, path), 'utf8');
  const [whole = '', frontMatter = ''] = /^---\r?\n(.*?)\r?\n---\r?\n/s.exec(text) ?? [];
  parseDocument(frontMatter).toJS();
  markdownToMdast(text.slice(whole.length), { features: { frontmatter: false } });
  pages++;
}
console.log(pages);
