import { splitSentences } from '../../../text/sentences.ts';

/** The least of a section that can be quoted by itself. */
export interface Unit {
  text: string;
  /** Stands before the first unit that is taken of the same block: a table's header, or a call-out's label. */
  head?: string;
  /** Units of one paragraph, list or table have the same number. */
  block: number;
  /** What joins it to the unit before it in its block. */
  joint: string;
  isCode?: true;
}

/** A longer paragraph or item is quoted by the sentence. */
const LONGEST_WHOLE = 320;
const FENCED = /^([ \t>]*)(`{3,}|~{3,})[^\n]*\n[\s\S]*?(?:^[ \t>]*\2[`~]*[ \t]*$|(?![\s\S]))/m;
const BLOCK = new RegExp(`${FENCED.source}|^(?:(?![ \\t>]*(?:\`\`\`|~~~|$)).+\\n?)+`, 'gm');

/** Cuts Markdown into sentences, list items, table rows and blocks of code. */
export function splitUnits(markdown: string): Unit[] {
  let label: string | undefined;
  return [...markdown.matchAll(BLOCK)].flatMap(([found, , fence], block): Unit[] => {
    const text = found.trimEnd();
    if (!text.startsWith('>')) label = undefined;
    if (/^> \*\*.*\*\*$/.test(text)) {
      label = text;
      return [];
    }
    if (fence) return [{ text, block, joint: '\n', head: label, isCode: true }];
    const [header, rule, ...rows] = text.split('\n');
    if (/^[ >]*\|[-:| ]+\|$/.test(rule ?? ''))
      return rows.map((row) => ({ text: row, head: `${header}\n${rule}`, block, joint: '\n' }));
    return text.split(/\n(?=[ >]*(?:[-*+]|\d+[.)]) )/).flatMap((item) => {
      const sentences = item.length > LONGEST_WHOLE ? splitSentences(item.replace(/\s*\n[\s>]*/g, ' ')) : [item];
      return sentences.map((sentence, at) => ({ text: sentence, head: label, block, joint: at > 0 ? ' ' : '\n' }));
    });
  });
}

/** Some of a section's units, in order, with a mark for each gap. */
export function joinUnits(units: Unit[], taken: ReadonlySet<Unit>): string {
  let [text, head]: [string, string?] = [''];
  units.forEach((unit, at) => {
    const before = units[at - 1];
    if (!taken.has(unit)) return;
    const follows = before !== undefined && taken.has(before);
    const opening = unit.head && unit.head !== head ? `${unit.head}\n` : '';
    const isNextRow = unit.head !== undefined && !opening && unit.text.includes('|');
    const gap =
      follows && before.block === unit.block ? unit.joint : isNextRow ? '\n' : follows ? '\n\n' : '\n\n[…]\n\n';
    const lead = before && !opening ? `[…]${unit.isCode ? '\n' : ' '}` : '';
    text += `${text ? gap : lead}${opening}${unit.text}`;
    head = unit.head;
  });
  return text;
}
