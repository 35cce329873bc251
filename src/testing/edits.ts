/* A small folder that uses what one page can owe to another, and the random edits that its authors might make. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { writeFiles } from '../emit/files.ts';
import { type Files, folderOf } from './fixtures.ts';

const WORDS =
  'laptop laptops visa refund refunded hotel pension Canada badge notice invoice 25 days the garden ferry'.split(' ');
const FOLDERS = ['', 'pay/', 'pay/tax/', 'travel/', 'manual/v1/', 'manual/v2/'];
const NAMES = ['index', 'one', 'two', 'three'];
const PATHS = FOLDERS.flatMap((folder) => NAMES.map((name) => `${folder}${name}.md`));

const words = (most: number): fc.Arbitrary<string> =>
  fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: most, size: 'max' }).map((some) => some.join(' '));
const seldom = <T>(value: fc.Arbitrary<T>): fc.Arbitrary<T | undefined> =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, { arbitrary: value, weight: 1 });
const path = fc.constantFrom(...PATHS);

const FIELDS = {
  title: words(3),
  use_when: fc.option(words(6), { nil: undefined }),
  heading: words(2),
  text: words(30),
  link: fc.option(fc.tuple(path, fc.constantFrom('', '#hotel', '#visa')), { nil: undefined }),
  extra: seldom(
    fc.constantFrom('{{#include /_parts/note.md}}', '![A chart](/chart.png)', '<!-- applies_to: {plan: p1} -->'),
  ),
  order: seldom(fc.nat(3)),
  topics: seldom(fc.constantFrom(['Money'], ['money', 'Rest'])),
  owner: seldom(fc.constantFrom('Finance', 'Travel desk')),
  draft: seldom(seldom(fc.constant(true))),
  audience: seldom(fc.constantFrom(['staff'], ['staff', 'public'])),
  supersedes: seldom(path),
  handOff: seldom(path),
};
const page = fc.record(FIELDS);
type Page = typeof page extends fc.Arbitrary<infer Value> ? Value : never;

const SETTINGS = [
  {},
  { title: 'Handbook', url: 'https://docs.example.com/' },
  { section_types: { examples: ['hotel'] }, tables: 'flat' },
  { conditions: { plan: { ask: 'Which plan?', values: { p1: ['basic'], p2: ['full'] } } } },
  { exclude: ['pay/tax'], checks: { 'uncovered-child': 'off' } },
  { links: [{ label: 'Pay', url: 'pay/one.md' }], footer: 'Kept by Finance', editions: 'off' },
  { lang: 'de' },
];

interface Draft {
  pages: Map<string, Page>;
  settings: object;
  others: Record<string, string | undefined>;
}

const change = fc.oneof(
  ...Object.entries(FIELDS).map(([field, value]) =>
    (value as fc.Arbitrary<unknown>).map((given) => ({ [field]: given })),
  ),
);
const edit = fc.oneof(
  { weight: 8, arbitrary: fc.record({ kind: fc.constant('change' as const), at: fc.nat(99), change }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('add' as const), path, page }) },
  {
    weight: 1,
    arbitrary: fc.record({ kind: fc.constantFrom('move' as const, 'copy' as const), at: fc.nat(99), path }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('delete' as const), at: fc.nat(99) }) },
  {
    weight: 1,
    arbitrary: fc.record({ kind: fc.constant('settings' as const), settings: fc.constantFrom(...SETTINGS) }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      kind: fc.constant('other' as const),
      path: fc.constantFrom('_parts/note.md', 'chart.png'),
      text: fc.option(words(5), { nil: undefined, freq: 4 }),
    }),
  },
);
type Edit = typeof edit extends fc.Arbitrary<infer Value> ? Value : never;

function applyEdit(draft: Draft, given: Edit): void {
  const { pages } = draft;
  const [from, chosen] = ('at' in given && [...pages][given.at % pages.size]) || [];
  if (given.kind === 'settings') draft.settings = given.settings;
  if (given.kind === 'other') draft.others[given.path] = given.text;
  if (given.kind === 'add') pages.set(given.path, given.page);
  if (from === undefined || !chosen) return;
  if (given.kind === 'change') pages.set(from, { ...chosen, ...given.change });
  if (given.kind === 'move' || given.kind === 'delete') pages.delete(from);
  if (given.kind === 'move' || given.kind === 'copy') pages.set(given.path, chosen);
}

/** A reference that would be an error is left out, so that nearly every state builds. */
function spellFiles({ pages, settings, others }: Draft): Files {
  const isSound = (to?: string): to is string =>
    to !== undefined && pages.has(to) && !pages.get(to)?.draft && !to.includes('tax/');
  const texts = Array.from(pages, ([own, { heading, text, link, extra, supersedes, handOff, ...meta }]) => {
    const isLater = isSound(supersedes) && supersedes < own && ![own, supersedes].some((one) => one.includes('index'));
    const front = {
      ...meta,
      ...(own.endsWith('index.md') && { audience: ['staff', 'public'] }),
      ...(own === 'index.md' && { draft: undefined }),
      ...(isLater && { supersedes: `/${supersedes}`, effective: `${2000 + PATHS.toSorted().indexOf(own)}-01-01` }),
      ...(isSound(handOff) && handOff !== own && { elsewhere: [{ when: heading, go: `/${handOff}` }] }),
    };
    const included = extra?.replace('/_', `${'../'.repeat(own.split('/').length - 1)}_`);
    const body = [`${text}.`, `## ${heading}`, link && `See [${heading}](/${link.join('')}).`, included, text];
    return [own, `---\n${stringify(front)}---\n\n${body.filter(Boolean).join('\n\n')}\n`];
  });
  const rest = Object.entries(others).filter(([, text]) => text !== undefined);
  return Object.fromEntries([...texts, ...rest, ['fingerpost.yaml', stringify({ dialect: 'mdbook', ...settings })]]);
}

export const history = (steps: number): fc.Arbitrary<{ first: Page[]; steps: Edit[][] }> =>
  fc.record({
    first: fc.array(page, { minLength: PATHS.length, maxLength: PATHS.length }),
    steps: fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: steps, maxLength: steps }),
  });

/** Yields one folder, in each of its states in turn. */
export function* replayHistory({ first, steps }: { first: Page[]; steps: Edit[][] }): Iterable<string> {
  const pages = new Map(PATHS.map((own, at) => [own, first[at] as Page]));
  for (const name of NAMES.slice(0, 3)) pages.set(`manual/v2/${name}.md`, pages.get(`manual/v1/${name}.md`) as Page);
  pages.set('travel/two.md', pages.get('travel/one.md') as Page);
  const draft: Draft = { pages, settings: {}, others: { '_parts/note.md': 'A note.', 'chart.png': 'chart' } };
  const dir = folderOf();
  let before: Files = {};
  for (const edits of [[], ...steps]) {
    for (const one of edits) applyEdit(draft, one);
    const files = spellFiles(draft);
    for (const gone of Object.keys(before)) if (!(gone in files)) rmSync(join(dir, gone));
    writeFiles(
      dir,
      Object.entries(files).filter(([own, text]) => before[own] !== text),
    );
    before = files;
    yield dir;
  }
}
