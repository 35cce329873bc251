import { isCode } from '../../../text/keys.ts';
import { splitWords } from '../../../text/words.ts';
import type { Inquiry } from '../inquiry.ts';
import { markAskingSentences } from '../rank/sentences.ts';
import type { Fact } from '../result.ts';

const IDENTIFIER =
  /`[^`\s]+`|(?<![\w.])(?:\p{Ll}+(?:\p{Lu}\p{Ll}*)+|\p{L}\w*_\w+|\p{L}{1,8}[-_]?\d[\w-]*)|(?<=\b(?:error|code|status) #?)\d{3,}/gu;
const NAME = /(?<=[\p{Ll}\d],? )(?:\p{Lu}[\p{L}]{2,})/gu;
const MOST_NAMED = 3;

/** The codes, error numbers and names in a question that no page holds. The words of its facts are known. */
export async function findStrangers({ index, undated, byWords }: Inquiry, facts: Fact[]): Promise<string[]> {
  const { query } = await byWords();
  const { language } = index;
  const understood = new Set(facts.flatMap(({ words }) => splitWords(words)));
  // A corrected spelling is a guess, and of a name the wrong one as often as not.
  const unknown = new Set(
    [...query.unknown, ...query.corrections.map(([typed]) => typed)].filter((word) => !understood.has(word)),
  );
  // The story around a question names people and places that no answer depends on. German capitalises every noun.
  const asking = language.code === 'de' ? [] : markAskingSentences(undated, language).filter(({ asks }) => asks);
  const written = [...(undated.match(IDENTIFIER) ?? []), ...asking.flatMap(({ text }) => text.match(NAME) ?? [])];
  const isStranger = (text: string): boolean =>
    splitWords(text).some(
      (word) =>
        unknown.has(word) &&
        (isCode(word) || !query.corrections.some(([typed]) => typed === word) || !/^\p{Lu}\p{Ll}+$/u.test(text)),
    );
  return [...new Set(written.filter(isStranger).map((text) => text.replaceAll('`', '')))].slice(0, MOST_NAMED);
}
