import { titleFromId } from '../../corpus/lines.ts';
import type { Corpus, MapNode } from '../../model/corpus.ts';
import { nameOf } from '../../model/id.ts';
import type { Language } from '../../text/language.ts';
import { similarity } from '../../text/similarity.ts';
import { splitWords } from '../../text/words.ts';
import { joinPlainText } from '../plain-text.ts';
import { EMPTY_WORDS } from './english.ts';
import { extractProse, findPhrases, type Phrase } from './phrases.ts';
import { type CaseRestorer, createCaseRestorer } from './restore-case.ts';
import { listVisiblePassages, listVisibleRows } from './visible.ts';

/** Characters. A row is read whole by every walk through its table, so a line is kept well under its limit. */
const BUDGET = { document: 180, area: 480, ownPage: 130 };
const MOST_PHRASES = 8;
/** A table with more rows than this is taken to hold look-alikes, without comparing every pair. */
const WIDE = 100;

type Counts = Map<string, number>;

/** Drafts lines from the text alone: the subjects that a page has much of, and its siblings and the map have little of. */
export class OfflineDrafter {
  readonly #corpus: Corpus;
  readonly #language: Language;
  /** In how many pages each term stands: of the whole map, and among the rows of each area. */
  readonly #spread: Counts = new Map();
  readonly #spreadIn = new Map<string | undefined, Counts>();
  readonly #restoreCase: CaseRestorer;

  constructor(corpus: Corpus, language: Language) {
    this.#corpus = corpus;
    this.#language = language;
    const nodes = [...corpus.nodes.values()];
    for (const node of nodes) {
      const siblings = this.#spreadIn.get(node.parent) ?? new Map();
      this.#spreadIn.set(node.parent, siblings);
      for (const term of new Set(language.terms(joinPlainText(node)))) {
        for (const counts of [this.#spread, siblings]) counts.set(term, (counts.get(term) ?? 0) + 1);
      }
    }
    this.#restoreCase = createCaseRestorer(
      nodes
        .slice(0, 2000)
        .flatMap(({ sections }) => sections.map(({ text }) => extractProse(text)))
        .join('\n'),
      language,
    );
  }

  /** Nothing for a page with too little text to say more than its title does. */
  draftLine(node: MapNode): string | string[] | undefined {
    if (node.kind === 'area') return this.#draftClauses(node);
    const subject = this.#chooseSubject(node);
    const budget = Math.min(BUDGET.document, this.#corpus.settings.max_line) - subject.length;
    const topics = node.livesAt ? [] : this.#chooseTopics(node, subject, budget);
    if (topics.length === 0) return undefined;
    // The row shows the title already. It is said again only where it is what sets two look-alikes apart, or where
    // there are too few topics to mean anything without it.
    if (topics.length < 3 || subject.toLowerCase() !== node.title.toLowerCase() || this.#hasTwin(node))
      return capitalised(`${subject}: ${topics.join(', ')}`);
    if (this.#language.code !== 'en') return capitalised(topics.join(', '));
    return `For ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(topics)}`;
  }

  #hasTwin(node: MapNode): boolean {
    const readTerms = ({ title }: MapNode): Set<string> => new Set(this.#language.terms(title));
    const siblings = this.#corpus.nodes.get(node.parent ?? '')?.children ?? [];
    const own = readTerms(node);
    const alike = (id: string): boolean =>
      id !== node.id && similarity(own, readTerms(this.#corpus.nodes.get(id) as MapNode)) >= 0.5;
    return siblings.length > WIDE || siblings.some(alike);
  }

  /** A title, unless it says nothing, as "Overview" does; then the first heading or the file's name. */
  #chooseSubject(node: MapNode): string {
    const names = [node.title, node.sections.find(({ depth }) => depth === 1)?.heading ?? '', titleFromId(node.id)];
    const name = names.find((text) => says(text, this.#language)) ?? node.title;
    // An area's page is often about one part of it, as "Time off" may be in benefits/.
    const folder = titleFromId(node.id);
    const known = new Set(this.#language.terms(name));
    const apart =
      node.kind === 'area' &&
      !this.#language.terms(folder).some((term) => known.has(term)) &&
      says(folder, this.#language);
    return this.#restoreCase(apart && /^[a-z-]+$/.test(nameOf(node.id)) && this.#language.code === 'en' ? folder : name)
      .replace(/[.:!?]+$/, '')
      .replace(/[:;]/g, ',');
  }

  /** Picks phrases one by one, each for the weight of the terms that it adds to those already said. */
  #chooseTopics(node: MapNode, subject: string, budget: number, surest = false): string[] {
    const passages = listVisiblePassages(this.#corpus, node);
    const terms = passages.flatMap(({ heading, text }) => this.#language.terms(`${heading} ${extractProse(text)}`));
    const counts = Map.groupBy(terms, (term) => term);
    const siblings = this.#corpus.nodes.get(node.parent ?? '')?.children.length ?? 1;
    const weighTerm = (term: string): number => {
      const rarity = Math.log((this.#corpus.nodes.size + 3) / (this.#spread.get(term) ?? 1));
      const shared = ((this.#spreadIn.get(node.parent)?.get(term) ?? 1) - 1) / Math.max(siblings, 4);
      return Math.log(1 + (counts.get(term)?.length ?? 0)) * rarity * (1 - 0.8 * shared);
    };
    const said = new Set(this.#language.terms(`${subject} ${node.title}`));
    const scorePhrase = ({ terms: own, stress, text, heading }: Phrase): number => {
      const fresh = own.filter((term) => !said.has(term));
      const weight = fresh.reduce((sum, term) => sum + weighTerm(term), 0);
      return (
        (weight * Math.sqrt(Math.min(stress, 8)) * (heading ? 1.6 : own.length > 1 ? 1.25 : 1)) /
        Math.sqrt(own.length) /
        (1 + text.length / 60)
      );
    };
    let candidates = findPhrases(passages, this.#language, this.#restoreCase);
    // A slip in an area's line misleads for all that lies beneath it, so it takes only headings and much-used names.
    if (surest)
      candidates = candidates.filter(({ heading, stress, text }) => heading || (stress >= 4 && / |\p{Lu}/u.test(text)));
    const chosen: Phrase[] = [];
    let least = 0;
    for (let room = budget; chosen.length < MOST_PHRASES; ) {
      candidates = candidates.filter((phrase) => phrase.text.length + 2 <= room && scorePhrase(phrase) > least);
      if (candidates.length === 0) break;
      const best = candidates.reduce((a, b) => (scorePhrase(b) > scorePhrase(a) ? b : a));
      least ||= scorePhrase(best) / 5;
      chosen.push(best);
      room -= best.text.length + 2;
      for (const term of best.terms) said.add(term);
    }
    return chosen.sort((a, b) => a.place - b.place).map(({ text }) => text);
  }

  /** A clause for every row, as full as there is room for, so that nothing beneath the area goes unnamed. */
  #draftClauses(area: MapNode): string[] | undefined {
    const budget = Math.min(BUDGET.area, this.#corpus.settings.max_area_line);
    const rows = listVisibleRows(this.#corpus, area);
    const substantial = area.sections.reduce((sum, { tokens }) => sum + tokens, 0) > 400;
    const own = substantial ? this.#chooseTopics(area, this.#chooseSubject(area), BUDGET.ownPage, true) : [];
    const first =
      own.length > 0
        ? [
            `${this.#restoreCase(says(area.title, this.#language) ? area.title : this.#chooseSubject(area)).replace(/[.:!?]+$/, '')}: ${own.join(', ')}`,
          ]
        : [];
    const fits = (clauses: string[]): boolean => clauses.join('; ').length <= budget;
    for (const detail of [5, 4, 3, 2, 1, 0].filter((count) => count * rows.length <= budget / 8)) {
      const clauses = [...first, ...new Set(rows.map((row) => this.#draftClause(row, area, detail)))];
      if (fits(clauses)) return clauses.length > 0 ? clauses : undefined;
    }
    const plain = [...new Set(rows.map((row) => this.#chooseSubject(row)))];
    return plain.join('; ').length <= this.#corpus.settings.max_area_line ? plain : [this.#commonWords(rows, budget)];
  }

  #draftClause(row: MapNode, reader: MapNode, detail: number): string {
    const subject = this.#chooseSubject(row);
    const inner = listVisibleRows(this.#corpus, row, reader).toSorted((a, b) => measureNode(b) - measureNode(a));
    const count = row.kind === 'area' ? detail * 2 : detail - 1;
    if (count < 2 || row.livesAt) return subject;
    const parts =
      row.kind === 'area'
        ? inner.map((node) => this.#chooseSubject(node))
        : this.#chooseTopics(row, subject, count * 20, true);
    return parts.length > 0
      ? `${subject}: ${parts
          .slice(0, count)
          .filter((part) => part !== subject)
          .join(', ')}`
      : subject;
  }

  /** An area too wide to name each row is told by the words that name the most of them. */
  #commonWords(rows: MapNode[], budget: number): string {
    const words = rows.flatMap((row) => [...new Set(splitWords(row.title))].map((word) => ({ word, row })));
    const telling = words.filter(
      ({ word }) => /^\p{L}{2}/u.test(word) && !this.#language.isStop(word) && !EMPTY_WORDS.has(word),
    );
    const named = new Set<MapNode>();
    let line = '';
    for (const group of [...Map.groupBy(telling, ({ word }) => this.#language.stem(word)).values()].sort(
      (a, b) => b.length - a.length,
    )) {
      const next = `${line}${line && ', '}${group[0]?.word}`;
      if (next.length > budget || group.every(({ row }) => named.has(row))) continue;
      for (const { row } of group) named.add(row);
      line = next;
    }
    return line || rows[0]?.title || '';
  }
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function says(text: string, language: Language): boolean {
  return splitWords(text).some((word) => !language.isStop(word) && !EMPTY_WORDS.has(word));
}

function measureNode({ sections, children }: MapNode): number {
  return children.length * 1000 + sections.reduce((sum, { tokens }) => sum + tokens, 0);
}
