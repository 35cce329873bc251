import { counted, listed } from '../../check/wording.ts';
import type { Corpus } from '../../model/corpus.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { describeEditions } from '../../model/editions.ts';
import { nameGenerator } from '../../model/generator.ts';

/** The rules that say what of another generator's site is not in this one. */
const LOSSES = ['generator', 'raw-syntax', 'absent-component', 'include', 'navigation', 'address'];

/** What a folder turned out to hold, and what of it could not be carried over. */
export function describeAdoption({ sources, nodes, redirects, editions }: Corpus, diagnostics: Diagnostic[]): string[] {
  const pages = [...nodes.values()].filter(({ file }) => file).length;
  if (pages === 0) return [];
  const { notPages = [], generator } = sources;
  const programs = generator?.project?.programs ?? [];
  const losses = LOSSES.flatMap((rule) => {
    const [first, ...more] = diagnostics.filter((found) => found.rule === rule);
    const rest = more.length > 0 ? ` (and ${more.length} more: check --rule ${rule})` : '';
    return first ? `- ${first.file}:${first.line}: ${first.message}${rest}` : [];
  });
  if (programs.length > 0) losses.push(`- What these add by running code: ${listed(programs)}.`);
  return [
    nameGenerator(sources) ?? 'No other generator was found.',
    `${counted(pages, 'page')}.`,
    ...(notPages.length > 0 ? [`Not pages, as they were none before: ${listed(notPages)}.`] : []),
    ...describeEditions(editions),
    ...(redirects.listed > 0 ? [`${redirects.kept} of ${counted(redirects.listed, 'redirect')} kept.`] : []),
    ...(losses.length > 0 ? ['Not carried over:', ...losses] : []),
  ];
}
