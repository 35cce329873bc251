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
function wordsOf(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim()} `.replaceAll('s ', ' ');
}

/** Returns what types a heading: by a map's own phrases first, then by the phrase that comes earliest in it. */
export function sectionTyper(added: SectionHeadings): (heading: string) => SectionType {
  const tiers = [added, HEADINGS].map((headings) =>
    SECTION_TYPES.flatMap((type) => (headings[type] ?? []).map((phrase) => ({ type, phrase: wordsOf(phrase) }))),
  );
  return (heading) => {
    const words = wordsOf(heading);
    for (const tier of tiers) {
      const found = tier.filter(({ phrase }) => words.includes(phrase));
      found.sort((a, b) => words.indexOf(a.phrase) - words.indexOf(b.phrase));
      if (found[0]) return found[0].type;
    }
    return 'other';
  };
}
