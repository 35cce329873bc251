import { excluder } from '../../load/sources.ts';
import type { Corpus, MapNode } from '../../model/corpus.ts';
import { ancestorsOf, keyOf, ROOT_ID, tidyId } from '../../model/id.ts';
import { nearest } from '../../model/nearest.ts';
import type { ParsedFile } from '../../model/parsed-file.ts';
import { SETTINGS_FILES } from '../../model/settings/index.ts';
import type { Sources } from '../../model/sources.ts';
import { parseCorpus } from '../../parse/corpus.ts';
import type { parseFile } from '../../parse/file.ts';
import { parseOnce } from '../parse-once.ts';
import { newId } from '../set/new-id.ts';
import { Refusal } from '../set/refusal.ts';
import { editFrontMatter, type Keys } from './front-matter.ts';

/** A content folder being edited, in memory. Nothing reaches a disk or git until every decision has been carried out. */
export class Workspace {
  readonly original: Sources;
  readonly texts: Map<string, string>;
  readonly assets: Set<string>;
  /** For a file that was moved or copied, the original's path: its mode and encoding carry over. */
  readonly origins = new Map<string, string>();
  /** Ids whose lines are kept on purpose. */
  readonly keeps = new Set<string>();
  readonly parse: typeof parseFile;
  #corpus?: Corpus;
  #stale = false;

  constructor(sources: Sources, parse = parseOnce()) {
    this.original = sources;
    this.texts = new Map(sources.texts);
    this.assets = new Set(sources.assets);
    this.parse = parse;
  }

  get sources(): Sources {
    const texts = new Map([...this.texts].sort(([a], [b]) => (a < b ? -1 : 1)));
    return { texts, assets: [...this.assets].sort(), problems: this.original.problems };
  }

  /** The folder as it now stands, with its drafts: they are edited, moved and relinked like any page. */
  get corpus(): Corpus {
    if (this.#stale) this.#corpus = undefined;
    this.#stale = false;
    return this.#tree;
  }

  /** Right about ids and paths, if not about every text, so that a thousand rewordings need no thousand readings. */
  get #tree(): Corpus {
    const parse: typeof parseFile = (path, text) => {
      const file = this.parse(path, text);
      return file.meta.draft ? { ...file, meta: { ...file.meta, draft: false } } : file;
    };
    this.#corpus ??= parseCorpus(this.sources, { parse });
    return this.#corpus;
  }

  /** The id that a decision names. */
  idOf(reference: string): string {
    const node = this.#tree.find(reference);
    if (node && reference.includes('#') && !node.id.includes('#')) {
      throw new Refusal(
        `"${reference}" names a section, where a whole page is meant.`,
        `Give the id "${node.id}". To write or review one section, name it under "section".`,
      );
    }
    if (node) return node.id;
    const [near] = nearest(tidyId(reference), this.#tree.nodes.keys());
    throw new Refusal(
      `The map has no "${reference}".`,
      near ? `Did you mean "${near}"?` : 'Give the id of a document or area.',
    );
  }

  node(reference: string): MapNode {
    return this.corpus.nodes.get(this.idOf(reference)) as MapNode;
  }

  newId(given: string, own?: string): string {
    const id = newId(
      given,
      (reference) => {
        const found = this.#tree.find(reference)?.id;
        return reference.includes('#') && !found?.includes('#') ? undefined : found;
      },
      own,
    );
    const excluded = excluder(SETTINGS_FILES.map((name) => this.texts.get(name)).find((text) => text !== undefined));
    if ([...ancestorsOf(id), id, `${id}.md`].some(excluded)) {
      throw new Refusal(`The settings exclude "${id}" from the map.`, 'Choose another id.');
    }
    return id;
  }

  /** The path of a node's own page. An area that has none is given one. */
  pageOf(reference: string): string {
    const id = this.idOf(reference);
    const known = this.#tree.nodes.get(id)?.file?.path;
    if (known) return known;
    const path = id === ROOT_ID ? 'index.md' : `${this.#folderOf(id)}/index.md`;
    this.write(path, '');
    return path;
  }

  fileOf(path: string): ParsedFile {
    return this.parse(path, this.texts.get(path) ?? '');
  }

  /** The path that a new id stands for, with its folder spelt as on disk, where accents may be decomposed. */
  pathFor(id: string): string {
    const slash = id.lastIndexOf('/');
    return slash < 0 ? id : this.#folderOf(id.slice(0, slash)) + id.slice(slash);
  }

  #folderOf(id: string): string {
    if (id.normalize('NFD') === id) return id;
    const inside = [...this.texts.keys()].find((path) => keyOf(path).startsWith(`${keyOf(id)}/`));
    return inside?.split('/').slice(0, id.split('/').length).join('/') ?? id;
  }

  write(path: string, text: string): void {
    if (!this.texts.has(path)) this.#corpus = undefined;
    this.texts.set(path, text);
    this.#stale = true;
  }

  editKeys(path: string, edit: (keys: Keys) => void): void {
    this.write(path, editFrontMatter(this.texts.get(path) ?? '', edit));
  }

  copy(from: string, to: string): void {
    if (this.texts.has(to) || this.assets.has(to)) throw new Refusal(`${to} already exists.`, 'Choose another id.');
    const text = this.texts.get(from);
    if (text === undefined) this.assets.add(to);
    else this.texts.set(to, text);
    this.origins.set(to, this.origins.get(from) ?? from);
    this.#corpus = undefined;
  }

  remove(path: string): void {
    this.texts.delete(path);
    this.assets.delete(path);
    this.origins.delete(path);
    this.#corpus = undefined;
  }

  /** Every path that differs from the original: with its text unless it is an asset, or null when it is gone. */
  changes(): Map<string, { text?: string; origin: string } | null> {
    const { texts, assets } = this.original;
    const changes: ReturnType<Workspace['changes']> = new Map();
    for (const path of [...texts.keys(), ...assets])
      if (!this.texts.has(path) && !this.assets.has(path)) changes.set(path, null);
    for (const path of [...this.texts.keys(), ...this.assets]) {
      const [text, origin = path] = [this.texts.get(path), this.origins.get(path)];
      if (text !== texts.get(path) || origin !== path) changes.set(path, { text, origin });
    }
    return changes;
  }
}
