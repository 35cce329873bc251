import type { MapNode } from '../model/corpus.ts';
import { splitSentences } from '../text/sentences.ts';

/** About 130 tokens, which is what small models were trained on. */
const PASSAGE_CHARACTERS = 600;

/** What one vector stands for. */
export interface Passage {
  id: string;
  section: number;
  text: string;
}

/** A page's line, its conditions, and its text in pieces. Each carries the title, but not the area's, which would make siblings alike. */
export function listPassages(node: MapNode): Passage[] {
  const { id, title, line, lineSource, sections } = node;

  const axes = node.families[0]?.axes ?? [];
  const conditions = axes.flatMap(({ unit, values }) => [
    ...unit.slice(-1),
    ...values.flatMap(({ words }) => words.slice(0, 2)),
  ]);
  const heads = [
    // A document's drafted line is its opening words, which its first passage has.
    ...(lineSource === 'drafted' && node.kind === 'document' ? [] : [line]),
    ...(conditions.length > 0 ? [`${line}. ${conditions.join(', ')}`] : []),
  ].map((text) => ({ id, section: 0, text: `${title}. ${text}` }));
  const pieces = sections.flatMap(({ heading, plain }, section) => {
    const label = heading ? `${title}: ${heading}` : title;
    return groupSentences(plain).map((sentences) => ({ id, section, text: `${label}. ${sentences.join(' ')}` }));
  });
  return heads.length + pieces.length > 0 ? [...heads, ...pieces] : [{ id, section: 0, text: title }];
}

/** Runs of whole sentences, of about equal length. */
function groupSentences(text: string): string[][] {
  const sentences = splitSentences(text).flatMap(
    (sentence) =>
      sentence.trim().match(new RegExp(`.{1,${PASSAGE_CHARACTERS}}(?:\\s|$)|.{${PASSAGE_CHARACTERS}}`, 'gsu')) ?? [],
  );
  const total = sentences.reduce((sum, sentence) => sum + sentence.length, 0);
  const size = total / Math.ceil(total / PASSAGE_CHARACTERS);
  let before = 0;
  const pieces = Map.groupBy(sentences, (sentence) => {
    before += sentence.length;
    return Math.floor((before - sentence.length / 2) / size);
  });
  return [...pieces.values()];
}
