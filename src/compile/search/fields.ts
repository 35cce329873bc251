import type { Corpus, MapNode } from '../../model/corpus.ts';
import type { Family } from '../../model/format.ts';
import { ancestorsOf, nameOf } from '../../model/id.ts';
import { memoize } from '../../model/memoize.ts';
import type { Links } from './links.ts';

/** BM25F: how much a word counts in each field, and how far a longer field than usual dilutes it. */
const FIELDS = {
  title: { weight: 3, dilution: 0.5 },
  line: { weight: 3, dilution: 0.6 },
  /** It repeats words of the text, which are counted there too. */
  draftedLine: { weight: 1, dilution: 0.6 },
  keywords: { weight: 3, dilution: 0.3 },
  name: { weight: 0.5, dilution: 0 },
  ancestors: { weight: 1.5, dilution: 0.3 },
  conditions: { weight: 2, dilution: 0 },
  links: { weight: 1, dilution: 0.3 },
  headings: { weight: 1.5, dilution: 0.6 },
  text: { weight: 1, dilution: 0.75 },
};

const MOST_CASE_WORDS = 100;
const indexSpans = memoize(({ members }: Family) => new Map(members.map(({ id, spans }) => [id, spans])));

export type Field = keyof typeof FIELDS;
export type Fields = Record<Field, string[]>;

/** The searchable words of a node. Hand-offs are left out: they say what the page does not cover. */
export function gatherFields(node: MapNode, corpus: Corpus, links: Links | undefined): Fields {
  const meta = node.file?.meta;
  const drafted = node.lineSource === 'drafted';
  return {
    title: [node.title],
    line: drafted ? [] : [node.line],
    draftedLine: drafted ? [node.line] : [],
    keywords: [...(meta?.keywords ?? []), ...(meta?.topics ?? [])],
    name: [nameOf(node.id), node.case?.family ?? ''],
    ancestors: ancestorsOf(node.id).map((id) => corpus.nodes.get(id)?.title ?? ''),
    conditions: node.case ? caseWords(node, corpus) : conditionWords(node),
    links: [...(links?.labels ?? [])],
    headings: node.sections.map(({ heading }) => heading),
    text: node.sections.map(({ plain }) => plain),
  };
}

/** The everyday words of the values that a case is for, where it is not for all of an axis. */
function caseWords({ id, case: own }: MapNode, corpus: Corpus): string[] {
  const family = corpus.nodes.get(own?.area ?? '')?.families.find(({ name }) => name === own?.family);
  if (!family) return [];
  const members = indexSpans(family);
  const words = family.axes.flatMap(({ name, values }) => {
    const codes = new Set(members.get(id)?.flatMap(({ cells }) => cells[name] ?? []));
    return codes.size < values.length
      ? values.filter(({ code }) => codes.has(code)).flatMap((value) => value.words)
      : [];
  });
  return words.slice(0, MOST_CASE_WORDS);
}

function conditionWords(node: MapNode): string[] {
  const words = node.families
    .flatMap(({ axes }) => axes)
    .flatMap(({ name, ask, unit, values }) => [
      name,
      ask,
      ...unit,
      ...values.flatMap(({ code, words }) => [code, ...words]),
    ]);
  return [...new Set(words)];
}

/** What one occurrence of a word is worth in each field of a page, given all pages. Lengths are in characters. */
export function weigher(all: Fields[]): (fields: Fields, field: Field) => number {
  const lengthOf = (texts: string[]): number => texts.reduce((sum, text) => sum + text.length, 0);
  const usual = new Map<string, number>();
  for (const field of Object.keys(FIELDS) as Field[]) {
    const lengths = all.map((fields) => lengthOf(fields[field])).filter((length) => length > 0);
    usual.set(field, lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1);
  }
  return (fields, field) => {
    const { weight, dilution } = FIELDS[field];
    return weight / (1 - dilution + (dilution * lengthOf(fields[field])) / (usual.get(field) ?? 1));
  };
}
