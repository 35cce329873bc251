/*
 * Pagefind cuts Chinese, Japanese and Thai into words only on a site in that language, and differently from a
 * browser. So the build and the search box both cut them here, on every site, in the same way.
 */
const LETTER = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}ー、。，：；！？（）「」]';
const RUN = new RegExp(`${LETTER}+`, 'gu');
const GAP = new RegExp(`(?<=${LETTER}(?:</mark>)?) +(?=(?:<mark>)?${LETTER})`, 'gu');

let segmenter: Intl.Segmenter | undefined;

export function withWordGaps(text: string): string {
  if (!/[\u0e00-\u0e7f\u3000-\uffef]/.test(text)) return text;
  return text.replace(RUN, (run) => {
    segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
    return ` ${Array.from(segmenter.segment(run), ({ segment }) => segment).join(' ')} `;
  });
}

export function withoutWordGaps(text: string): string {
  return text.replace(GAP, '');
}
