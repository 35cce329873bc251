import { parseFile } from '../markdown/file.ts';
import { parseFrontMatter } from '../markdown/front-matter/read.ts';
import type { ReadFile } from '../markdown/source/page.ts';
import { ANYWHERE } from '../markdown/source/page.ts';
import { type Diagnostic, FILE_START } from '../model/diagnostic.ts';
import type { FrontMatter } from '../model/front-matter.ts';
import { isDocumentPath, keyOf, nameOf } from '../model/id.ts';
import type { ParsedFile } from '../model/parsed-file.ts';
import type { Sources } from '../model/sources.ts';
import type { Audiences } from './audiences.ts';
import type { Entry } from './entries.ts';
import type { Visibility } from './visibility.ts';

/** Where the generators keep what is only ever included. */
const PARTIAL = /(^|\/)(_(?!index\.)|(includes?|partials?|parts|snippets?)\/)/i;

/** What pages include. A page that includes anything is read again on each run, so no cache can hold a stale copy. */
export class Includes {
  readonly #sources: Sources;
  readonly #known = new Map<string, { text: ReturnType<ReadFile>; meta?: FrontMatter }>();

  #byName?: Map<string, string[]>;

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  /** Any file but a draft. */
  readonly read: ReadFile = (path) => (path.startsWith(ANYWHERE) ? this.#findByName(path) : this.#open(path).text);

  #findByName(path: string): { foundAt: string } | undefined {
    this.#byName ??= Map.groupBy(this.#sources.texts.keys(), (known) => nameOf(keyOf(known)));
    const tail = keyOf(path.slice(ANYWHERE.length - 1));
    const foundAt = this.#byName.get(nameOf(tail))?.find((known) => `/${keyOf(known)}`.endsWith(tail));
    return foundAt === undefined ? undefined : { foundAt };
  }

  /** The files with what they include, less the partials among them. */
  expand(files: ParsedFile[]): ParsedFile[] {
    const { texts, syntax } = this.#sources;
    const expanded = files.map((file) =>
      file.includes.length > 0 && !file.tree
        ? parseFile(file.path, texts.get(file.path) ?? '', { syntax, readFile: this.read })
        : file,
    );
    const included = new Set(expanded.flatMap(({ includes }) => includes));
    // To Mintlify whatever is imported is a snippet. A page that an area hides must stay known as hidden, though.
    const isAnywhere = syntax?.dialect === 'mintlify' && !files.some(({ meta }) => meta.audience);
    const isPartial = (path: string): boolean =>
      included.has(path.normalize('NFC')) && (isAnywhere || PARTIAL.test(path));
    // What hides a page holds only while it is one.
    return expanded.filter(({ path, meta }) => !isPartial(path) || meta.draft || meta.audience);
  }

  /** Returns what reads only the files that this build's audience may see. */
  readerFor({ audience = '', hidesFile }: Visibility, audiences: Audiences): ReadFile {
    return (path) => {
      const text = this.read(path);
      const readers = this.#findReaders(path, audiences);
      const isHidden = hidesFile(path) || (readers && !readers.includes(keyOf(audience)));
      return typeof text === 'string' && isHidden ? { refused: 'it is not for this audience' } : text;
    };
  }

  /** A warning for each file that a page includes and some of its readers will not get. */
  warnOfHidden(entry: Entry, audiences: Audiences): Diagnostic[] {
    const { path: file = '', includes = [] } = entry.file ?? {};
    return includes.flatMap((path): Diagnostic[] => {
      const readers = this.#findReaders(path, audiences);
      const lost = (readers && audiences.ofPage(entry)?.filter((name) => !readers.includes(name))) ?? [];
      const message = `${path} is not for ${lost.join(', ')}, so that build shows this page without it.`;
      const hint = 'Include a file that every reader of this page may see.';
      return lost.length > 0 ? [{ ...FILE_START, rule: 'include', severity: 'warning', file, message, hint }] : [];
    });
  }

  /** Undefined where any page may include it. */
  #findReaders(path: string, audiences: Audiences): string[] | undefined {
    const [own, folder] = [this.#open(path).meta?.audience?.map(keyOf), audiences.ofAsset(path)];
    return own && folder ? own.filter((name) => folder.includes(name)) : (own ?? folder);
  }

  #open(path: string): { text: ReturnType<ReadFile>; meta?: FrontMatter } {
    let found = this.#known.get(path);
    if (found) return found;
    const text = this.#sources.texts.get(path) ?? this.#sources.readFile?.(path);
    found = { text: typeof text === 'string' ? text.replaceAll('\0', '\ufffd') : text };
    if (typeof text === 'string' && isDocumentPath(path)) {
      const { meta, problems } = parseFrontMatter(path, text);
      const isUnclear = problems.some(({ severity }) => severity === 'error');
      const refused = meta.draft
        ? 'it is a draft'
        : isUnclear && 'its front matter, which may restrict it, cannot be read';
      found = { text: refused ? { refused } : found.text, meta };
    }
    this.#known.set(path, found);
    return found;
  }
}
