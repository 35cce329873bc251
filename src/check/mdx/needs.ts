import { posix } from 'node:path';
import { BUILT_IN } from '../../markdown/dialects/common/components.ts';
import type { Corpus } from '../../model/corpus.ts';
import { memoize } from '../../model/memoize.ts';
import type { ParsedFile } from '../../model/parsed-file.ts';
import { type ImportStatement, readScope, type Use } from './scope.ts';

export const BUILT_IN_COMPONENTS: readonly string[] = Object.keys(BUILT_IN);

const BOUND = new Set(['frontmatter', 'props', 'Fragment', ...BUILT_IN_COMPONENTS]);
const ENDINGS = ['', ...['js', 'mjs', 'ts', 'jsx', 'tsx', 'json'].flatMap((end) => [`.${end}`, `/index.${end}`])];

export interface MdxImport extends ImportStatement {
  /** The file in the content folder that it names. Absent for a package, a missing file or an unpublished page. */
  path?: string;
}

/** What an MDX page needs from outside itself. */
export interface MdxNeeds {
  imports: MdxImport[];
  /** Tags that nothing imports, declares or builds in, each at its first use. `<Ui.Card>` counts as `Ui`. */
  absentComponents: Use[];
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
  const scopes = file.code.map(readScope);
  const declared = new Set(scopes.flatMap((scope) => scope.declared));
  const free = scopes.flatMap(({ uses }) => uses).filter(({ name }) => !declared.has(name) && !BOUND.has(name));
  const tags = free.filter(({ tag }) => tag);
  const imports = scopes.flatMap((scope) => scope.imports);
  return {
    imports: imports.map((statement) => ({ ...statement, path: resolve(statement.specifier, file.path, files) })),
    absentComponents: [...Map.groupBy(tags, ({ name }) => name).values()].flatMap((uses) => uses.slice(0, 1)),
    unbound: free.filter(({ tag }) => !tag),
  };
}

function resolve(specifier: string, from: string, files: Map<string, string>): string | undefined {
  if (!/^\.\.?(\/|$)/.test(specifier)) return undefined;
  const path = posix.join(posix.dirname(from), specifier.replace(/\?.*$/s, '')).normalize('NFC');
  return ENDINGS.map((ending) => files.get(path + ending)).find(Boolean);
}
