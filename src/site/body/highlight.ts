import { createRequire } from 'node:module';
import { LRUCache } from 'lru-cache';
import type Prism from 'prismjs';

const require = createRequire(import.meta.url);

/** Grammars are regular expressions, so a huge block or line is left plain rather than risk minutes. */
const LONGEST_BLOCK = 50_000;
const LONGEST_LINE = 2_000;
const CACHED_BLOCKS = 5_000;

const SYNONYMS: Record<string, string> = {
  astro: 'tsx',
  'c++': 'cpp',
  'c#': 'csharp',
  cjs: 'javascript',
  console: 'shell-session',
  golang: 'go',
  jsonc: 'json',
  mdx: 'markdown',
  mjs: 'javascript',
  pycon: 'python',
  python3: 'python',
  rs: 'rust',
  svelte: 'markup',
  tf: 'hcl',
  vue: 'markup',
  zsh: 'bash',
};

let grammarNames: Map<string, string> | undefined;
const cache = new LRUCache<string, string>({ max: CACHED_BLOCKS });

/** Code as HTML with a class on each token, or nothing for a language that has no grammar. */
export function highlight(code: string, language: string): string | undefined {
  const name = grammarOf(language.toLowerCase().replace(/-nolint$/, ''));
  if (!name || code.length > LONGEST_BLOCK) return undefined;
  const key = `${name}\n${code}`;
  const known = cache.get(key);
  if (known !== undefined) return known;
  if (code.split('\n').some((line) => line.length > LONGEST_LINE)) return undefined;

  const prism: typeof Prism = require('prismjs');
  if (!prism.languages[name]) require('prismjs/components/index.js')([name]);
  const grammar = prism.languages[name];
  if (!grammar) return undefined;
  const html = htmlOf(prism.tokenize(code, grammar));
  cache.set(key, html);
  return html;
}

function grammarOf(language: string): string | undefined {
  if (!grammarNames) {
    const known: Record<string, { alias?: string | string[] }> = require('prismjs/components.js').languages;
    grammarNames = new Map(Object.entries(SYNONYMS));
    for (const [name, { alias = [] }] of Object.entries(known)) {
      if (name !== 'meta') for (const spelling of [name, alias].flat()) grammarNames.set(spelling, name);
    }
  }
  return grammarNames.get(language);
}

/** The six colours of the style sheet. Punctuation and the like get no element, which halves the markup. */
const COLOURS = new Map(
  Object.entries({
    c: 'comment prolog doctype cdata shebang',
    k: 'keyword atrule important rule directive title shell-symbol',
    s: 'string char attr-value regex url inserted triple-quoted-string',
    n: 'number boolean constant symbol builtin variable entity unit null',
    f: 'function class-name selector decorator annotation attr-name property key',
    t: 'tag deleted',
  }).flatMap(([colour, types]) => types.split(' ').map((type): [string, string] => [type, colour])),
);

function htmlOf(stream: Prism.TokenStream): string {
  if (typeof stream === 'string') return stream.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  if (Array.isArray(stream)) return stream.map(htmlOf).join('');
  const type = [stream.type, stream.alias].flat().find((name) => COLOURS.has(name));
  return type ? `<span class="${COLOURS.get(type)}">${htmlOf(stream.content)}</span>` : htmlOf(stream.content);
}
