import type { MapNode } from '../model/corpus.ts';

/** About 130 tokens, which is what small models were trained on. */
const PASSAGE_CHARACTERS = 600;

/** What one vector stands for: the mean of its texts' vectors. */
export interface Passage {
  id: string;
  section: number;
  texts: string[];
}

/** A page's title and line, then its text in pieces that each carry the title and their heading. */
export function passagesOf(node: MapNode): Passage[] {
  const { id, title, line, lineSource, sections } = node;
  const mode = process.env.MODE ?? '';
  const head =
    lineSource === 'drafted' && node.kind === 'document' ? [] : [{ id, section: 0, texts: [`${title}. ${line}`] }];
  const text = sections.flatMap(({ heading, plain }, section) => {
    const label = [title, heading].filter(Boolean).join(': ');
    return piecesOf(plain).map((sentences) => {
      const whole = `${label}. ${sentences.join(' ')}`;
      return { id, section, texts: [whole, label, ...sentences] };
    });
  });
  return head.length + text.length > 0 ? [...head, ...text] : [{ id, section: 0, texts: [title] }];
}

/** Runs of whole sentences, of about equal length. */
function piecesOf(text: string): string[][] {
  const sentences = text
    .split(/\n+|(?<=[.!?])\s+(?=\p{Lu})|(?<=[。！？])/u)
    .flatMap(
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
