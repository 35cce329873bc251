import { codePattern, findQuantities, inFull, type Quantity, withoutCodes } from './facts.ts';
import type { Term, Vocabulary } from './vocabulary.ts';

/** Names that share this many letters from the start are forms of one: `Australia`, `Australian`. */
const SHARED_START = 5;

/** Answers whether some texts state a fact. It reads no more of them than it must. */
export class Backing {
  readonly #vocabulary: Vocabulary;
  readonly #texts: () => Iterable<string>;

  constructor(vocabulary: Vocabulary, texts: () => Iterable<string>) {
    this.#vocabulary = vocabulary;
    this.#texts = texts;
  }

  /** Where the texts count the same thing, the number must be among those counts: `3 nights` is not backed by `3 cities`. */
  hasQuantity({ text: written, values, unit, label }: Quantity): boolean {
    const counted = this.#termOf(unit);
    const named = /^\p{Lu}/u.test(label ?? '') ? this.#termOf(label) : undefined;
    const seen = { value: false, withUnit: false, withLabel: false, rivalCount: false, rivalLabel: false };
    for (const text of this.#texts()) {
      for (const other of findQuantities(withoutCodes(text))) {
        const sameUnit = counted !== undefined && this.#termOf(other.unit) === counted;
        const sameLabel = named !== undefined && this.#termOf(other.label) === named;
        if (other.values.some((value) => values.includes(value))) {
          seen.value = true;
          seen.withUnit ||= sameUnit || counted === undefined || other.unit === undefined;
          seen.withLabel ||= sameLabel || named === undefined || /^(and|or|to|)$/.test(other.label ?? '');
          if (seen.withUnit && seen.withLabel) return true;
        } else {
          seen.rivalCount ||= sameUnit;
          seen.rivalLabel ||= sameLabel && other.text.length === written.length;
        }
      }
    }
    return seen.value && (seen.withUnit || !seen.rivalCount) && (seen.withLabel || !seen.rivalLabel);
  }

  /** What the texts give in a number's place: the amounts of its currency, or the counts of its unit. */
  rivalsOf({ currency, unit }: Quantity): string[] {
    const counted = this.#termOf(unit);
    const isRival = (other: Quantity): boolean =>
      currency ? other.currency === currency : counted !== undefined && this.#termOf(other.unit) === counted;
    const all = [...this.#texts()].flatMap((text) => findQuantities(withoutCodes(text)));
    return [...new Set(all.filter(isRival).map(inFull))];
  }

  hasCode(code: string): boolean {
    return this.#has(codePattern(code));
  }

  /** Each word of the name is here or in `setting`, in some form; or the name is here as its initials, or spelt out. */
  hasName(name: string, setting: Backing): boolean {
    const words = name.split(' ');
    const either = (pattern: RegExp): boolean => this.#has(pattern) || setting.#has(pattern);
    const found = words.map((word) => this.#formsOf(word).some(either));
    if (!found.includes(false)) return true;
    if (words.length > 1 && either(new RegExp(`\\b${words.map((word) => word[0]).join('\\.?')}\\b`))) return true;
    // A fuller name than the text's is no contradiction, unless the text has another word in that place.
    return (
      found.includes(true) &&
      !words.some((_, index) => !found[index] && this.#hasRival(words[index - 1], words[index + 1]))
    );
  }

  /** Whether some capitalised word stands after `before` or before `after`, in the middle of a sentence. */
  #hasRival(before: string | undefined, after: string | undefined): boolean {
    const other = '\\p{Lu}\\p{L}+';
    const patterns = [before && `${before} ${other}`, after && `(?<=\\p{Ll} )${other} ${after}`].filter(Boolean);
    return this.#has(new RegExp(patterns.join('|'), 'u'));
  }

  #formsOf(word: string): RegExp[] {
    if (/^\p{Lu}.{0,4}\p{Lu}s?$/u.test(word)) return formsOfInitials([...word.replace(/s$/, '')]);
    const stem = this.#vocabulary.language.stem(word.toLowerCase());
    const kept = word.toLowerCase().startsWith(stem) ? stem.length : word.length - 1;
    const start = word.slice(
      0,
      Math.max(Math.min(word.length, 4), Math.min(kept, Math.max(SHARED_START, word.length - 3))),
    );
    return [new RegExp(start.length < 4 ? `(?<![a-z])${start}` : start, 'i')];
  }

  #has(pattern: RegExp): boolean {
    for (const text of this.#texts()) if (pattern.test(text)) return true;
    return false;
  }

  #termOf(unit: string | undefined): Term | undefined {
    return unit === undefined ? undefined : this.#vocabulary.termsOf(unit === '%' ? 'percent' : unit)[0];
  }
}

/** `UK`, `U.K.` and `United Kingdom`. Two initials fit too many pairs of ordinary words, unless both are long. */
function formsOfInitials(letters: string[]): RegExp[] {
  const spelt = (rest: string): string =>
    `\\b${letters.map((letter) => letter + rest).join('[ -](?:(?:of|and|for|the|to|in|&) ){0,2}')}`;
  return [
    new RegExp(`(?<![a-z])${letters.join('\\.?')}s?(?![a-z])`, letters.length > 2 ? 'i' : ''),
    // In an id or an address: `gov.uk`, `uk/leave`.
    new RegExp(`(?<![^\\s/.-])${letters.join('')}(?=[/.-]\\w)|[/.-]${letters.join('')}\\b`, 'i'),
    new RegExp(spelt("[a-z'’]*")),
    new RegExp(spelt(letters.length > 2 ? "[a-z'’]*" : '[a-z]{7,}'), 'i'),
  ];
}
