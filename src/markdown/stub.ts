import type { ParsedSection, SourceLink } from '../model/parsed-file.ts';
import { createTokenizer } from '../text/tokenizer.ts';

/** Words that only point, as in "This page has moved to". */
const POINTING = new Set(
  (
    'a and at available been can content details doc docs document find for found go has here in information is it link ' +
    'lives located more moved now on our page please read refer see the this to view visit was we you'
  ).split(' '),
);

/** A frame may come with a sentence of introduction and still be all that the page has. */
const WORDS_BESIDE_A_FRAME = 25;

const findWords = createTokenizer({ joiners: '', mixedScripts: true });

/** For a page whose text is somewhere else, the index of the link that says where. */
export function stubLinkOf(
  sections: ParsedSection[],
  links: SourceLink[],
  frame: number | undefined,
): number | undefined {
  if (links.length === 0 || sections.reduce((length, { plain }) => length + plain.length, 0) > 400) return undefined;
  const text = links.reduce(
    (rest, { label }) => rest.replace(label, ' '),
    sections.map(({ plain }) => plain).join(' '),
  );
  const words = findWords(text.toLowerCase());
  if (frame !== undefined) return words.length <= WORDS_BESIDE_A_FRAME ? frame : undefined;
  const isOneLink = links.every(({ kind, url }) => kind === 'link' && url === links[0]?.url && !url.startsWith('#'));
  return isOneLink && words.every((word) => POINTING.has(word.text)) ? 0 : undefined;
}
