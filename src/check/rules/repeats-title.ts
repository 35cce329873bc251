import { page } from '../example.ts';
import { writtenNodes } from '../lines.ts';
import { type Finding, type Rule, reportLine } from '../rule.ts';
import { quoted } from '../wording.ts';
import { loadVocabulary } from '../words/vocabulary.ts';

/** Words that fit the line of any page. */
const FILLER =
  'about information info page document details learn read know need want use see question everything related regarding overview guide describes covers explains';

export const repeatsTitle: Rule = {
  name: 'repeats-title',
  severity: 'warning',
  finds: 'A line that says no more than the title.',
  reason: "The row already shows the title. The line is the one place for the reader's own words and situation.",
  bad: {
    'leave/annual.md': page(['title: Annual leave', 'use_when: Information about annual leave'], 'You have 25 days.'),
  },
  good: {
    'leave/annual.md': page(
      ['title: Annual leave', 'use_when: You want to book a holiday, or count your days off'],
      'You have 25 days.',
    ),
  },
  async check(corpus): Promise<Finding[]> {
    const vocabulary = await loadVocabulary(corpus);
    const filler = new Set(vocabulary.termsOf(FILLER));
    return writtenNodes(corpus).flatMap((node) => {
      const title = new Set(vocabulary.termsOf(node.title));
      const terms = vocabulary.termsOf(node.line);
      const repeats =
        terms.some((term) => title.has(term)) && terms.every((term) => title.has(term) || filler.has(term));
      if (!repeats && node.line.toLowerCase() !== node.title.toLowerCase()) return [];
      const hint = `${node.lineSource === 'description' ? 'Add `use_when`, and say' : 'Say'} who comes here and with what question, in their words.`;
      return reportLine(node, `The line adds nothing to the title ${quoted(node.title)}.`, hint);
    });
  },
};
