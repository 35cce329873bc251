import { posix } from 'node:path';
import { BUILT_IN } from '../../markdown/dialects/common/components.ts';
import { splitStatements } from '../../markdown/mdx/code.ts';
import type { Corpus } from '../../model/corpus.ts';
import { memoize } from '../../model/memoize.ts';
import type { ParsedFile } from '../../model/parsed-file.ts';
import { type ImportStatement, readScope, type Use } from './scope.ts';

export const BUILT_IN_COMPONENTS: readonly string[] = Object.keys(BUILT_IN);

/** The names that the site's build gives every page's code. */
export const GIVEN_NAMES: readonly string[] = ['frontmatter', 'props', 'Fragment'];

const BOUND = new Set([...GIVEN_NAMES, ...BUILT_IN_COMPONENTS]);
const ENDINGS = ['', ...['js', 'mjs', 'ts', 'jsx', 'tsx', 'json'].flatMap((end) => [`.${end}`, `/index.${end}`])];

export interface MdxImport extends ImportStatement {
  /** The file in the content folder that it names. Absent for a package, a missing file or an unpublished page. */
  path?: string;
  /** The names whose meaning was found by reading, so that nothing is lost with the import. */
  settled: string[];
}

/** What an MDX page needs from outside itself. */
export interface MdxNeeds {
  imports: MdxImport[];
  /** Tags that nothing imports, declares or builds in, each at its first use. `<Ui.Card>` counts as `Ui`. */
  absentComponents: Use[];
  /** Tags of components that the page defines and only React could draw, each at its first use. */
  reactComponents: Use[];
  /** Values that nothing binds. Rendering the page would throw. */
  unbound: Use[];
}

const makeNeedsReader = memoize((corpus: Corpus) => {
  const pages = [...corpus.nodes.values()].flatMap(({ file }) => file?.path ?? []);
  const files = new Map([...corpus.sources.assets, ...pages].map((path) => [path.normalize('NFC'), path]));
  return memoize((file: ParsedFile) => readNeeds(file, files));
});

/** Found by reading the page's code, never by running it. The checker and the site both go by this. */
export function findMdxNeeds(corpus: Corpus, file: ParsedFile): MdxNeeds {
  return makeNeedsReader(corpus)(file);
}

function readNeeds(file: ParsedFile, files: Map<string, string>): MdxNeeds {
  const all = file.code.map((code) => ({ ...code, ...readScope(code) }));
  const [live, inert] = [all.filter((code) => !code.inert), all.filter((code) => code.inert)];
  const declared = new Set(live.flatMap((scope) => scope.declared));
  const free = live.flatMap(({ uses }) => uses).filter(({ name }) => !declared.has(name) && !BOUND.has(name));
  const forReact = new Set([
    ...inert.flatMap((scope) => scope.declared),
    ...live
      .filter(({ kind, needsBrowser }) => kind === 'esm' && needsBrowser)
      .flatMap((code) => splitStatements(code.value).map((value) => readScope({ ...code, value })))
      .flatMap((scope) => (scope.needsBrowser ? scope.declared : [])),
  ]);
  const shown = all.flatMap(({ kind, inert, uses }) =>
    kind === 'component' ? uses.map((use) => ({ use, inert })) : [],
  );
  const undrawn = shown.flatMap(({ use, inert }) => (inert && !forReact.has(use.name) ? use : []));
  return {
    imports: live.flatMap(({ imports, settled = [] }) =>
      imports.map((statement) => ({ ...statement, settled, path: resolve(statement.specifier, file.path, files) })),
    ),
    absentComponents: firstUses([...free.filter(({ tag }) => tag), ...undrawn]),
    reactComponents: firstUses(shown.flatMap(({ use }) => (forReact.has(use.name) ? use : []))),
    unbound: free.filter(({ tag }) => !tag),
  };
}

function firstUses(uses: Use[]): Use[] {
  return [...Map.groupBy(uses, ({ name }) => name).values()].flatMap((same) => same.slice(0, 1));
}

function resolve(specifier: string, from: string, files: Map<string, string>): string | undefined {
  if (!/^\.\.?(\/|$)/.test(specifier)) return undefined;
  const path = posix.join(posix.dirname(from), specifier.replace(/\?.*$/s, '')).normalize('NFC');
  return ENDINGS.map((ending) => files.get(path + ending)).find(Boolean);
}
