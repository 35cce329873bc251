/** A word as it is written, or a sign, and where it stands in its text. */
export interface Word {
  text: string;
  start: number;
  end: number;
}

export interface TokenizerOptions {
  /** The marks that hold a word together, as in `part-time`. */
  joiners?: string;
  /** The characters that count as words of their own. All others are passed over. */
  signs?: RegExp;
  /** Keeps `VPNの設定` whole, for text that is quoted. Otherwise a word ends where an unspaced script begins. */
  mixedScripts?: boolean;
  /** Joins nothing, and parts digits from letters and one CJK character from the next, so that amounts can be read. */
  fine?: boolean;
}

/** A number in digits, with any marks that group them or begin a fraction. */
export const DIGITS = String.raw`(?:\d{1,3}(?:[ \u00a0\u202f']\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*)`;

const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;
const UNSPACED = String.raw`[${CJK}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const HAS_UNSPACED = new RegExp(UNSPACED, 'v');

/** Whether the text is in a script whose words run together, or (Korean) carry their particles. */
export function isUnspaced(text: string): boolean {
  return HAS_UNSPACED.test(text);
}

/** Returns a function that finds the words of a text. With no options, they are those of the search index. */
export function createTokenizer(options: TokenizerOptions = {}): (text: string) => Word[] {
  const { joiners = "-_.'’‐‑", signs, mixedScripts, fine } = options;
  // Each repeat is bounded, since one word of megabytes would overflow the pattern's stack.
  const letter = String.raw`[[\p{L}\p{N}\p{M}]${mixedScripts ? '' : `--${UNSPACED}`}]`;
  const joint = String.raw`(?:[${joiners.replace(/[-/]/g, '\\$&')}]|(?<=\d),(?=\d{3}))`;
  const ending = String.raw`(?:\+\+|#(?!${letter})|(?<=\d)\([a-zA-Z]\))?`;
  const forms = fine
    ? [
        String.raw`[A-Z](?:\.[A-Z]){1,5}(?!\p{L})|[${CJK}]|${DIGITS}`,
        String.raw`[[\p{L}\p{M}]--[${CJK}]]{1,1000}(?:['’](?:[stmd]|re|ve|ll)(?!\p{L}))?`,
      ]
    : [`${letter}{1,1000}(?:${joint}${letter}{1,1000}){0,20}${ending}`, `${UNSPACED}{1,1000}`];
  const pattern = new RegExp([...forms, ...(signs ? [signs.source] : [])].join('|'), 'gv');
  return (text) => {
    const words: Word[] = [];
    // `matchAll` would copy the large pattern for each of a build's million calls.
    for (let found = pattern.exec(text); found; found = pattern.exec(text))
      words.push({ text: found[0], start: found.index, end: pattern.lastIndex });
    return words;
  };
}
