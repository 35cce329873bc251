export const SECTION_TYPES = [
  'overview',
  'core_model',
  'boundary_conditions',
  'formalism',
  'operational_guidance',
  'examples',
  'failure_modes',
  'expert_lens',
  'references',
  'other',
] as const;

export type SectionType = (typeof SECTION_TYPES)[number];

export type SectionHeadings = Partial<Record<SectionType, string[]>>;

const HEADINGS: SectionHeadings = {
  overview: ['overview', 'introduction', 'background', 'context', 'motivation', 'summary', 'abstract'],
  core_model: ['model', 'mechanism', 'architecture', 'internals', 'how it works'],
  boundary_conditions: ['scope', 'when to use', 'constraint', 'prerequisite', 'eligibility', 'boundary condition'],
  formalism: ['formalism', 'theory', 'algorithm', 'proof'],
  operational_guidance: ['usage', 'how to', 'step', 'checklist', 'operational guidance'],
  examples: ['example'],
  failure_modes: ['pitfall', 'gotcha', 'edge case', 'troubleshooting', 'failure mode'],
  expert_lens: ['trade off', 'tradeoff', 'advanced', 'discussion', 'expert lens'],
  references: ['reference', 'see also', 'related', 'further reading'],
};

/** Whole words between spaces, with a plural's `s` dropped so that either number matches. */
function foldHeading(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim()} `.replaceAll('s ', ' ');
}

/** Returns what types a heading: by a map's own phrases first, then by the phrase that comes earliest in it. */
export function sectionTyper(added: SectionHeadings): (heading: string) => SectionType {
  const tiers = [added, HEADINGS].map((headings) =>
    Map.groupBy(
      SECTION_TYPES.flatMap((type) => (headings[type] ?? []).map((phrase) => ({ type, phrase: foldHeading(phrase) }))),
      ({ phrase }) => phrase.slice(1, phrase.indexOf(' ', 1)),
    ),
  );
  // Folding costs more than all the rest, and nearly every heading has none of the phrases' first words.
  const starts = tiers.flatMap((byFirstWord) => [...byFirstWord.keys()]);
  const mayHave = new RegExp(starts.join('|'));
  return (heading) => {
    if (!mayHave.test(heading.toLowerCase())) return 'other';
    const words = foldHeading(heading);
    for (const byFirstWord of tiers) {
      for (let at = 0, next = words.indexOf(' ', 1); next > 0; at = next, next = words.indexOf(' ', at + 1)) {
        const found = byFirstWord.get(words.slice(at + 1, next))?.find(({ phrase }) => words.startsWith(phrase, at));
        if (found) return found.type;
      }
    }
    return 'other';
  };
}
