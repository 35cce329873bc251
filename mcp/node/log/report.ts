import { resolve } from 'node:path';
import { replayLink } from '../../../src/query/walk/replay-link.ts';
import type { Step } from '../../../src/query/walk/step.ts';
import type { Walk } from '../../../src/query/walk/summary.ts';

/** One thing that walks say of a map, and the questions that say it. */
interface Finding {
  map?: string;
  /** A question, an area or a document. */
  subject: string;
  walks: number;
  questions: string[];
}

type Summary = Record<'noDocument' | 'areasLeft' | 'onlyBySearch', Finding[]>;

const HEADINGS: Record<keyof Summary, string> = {
  noDocument: 'Questions that reached no document (a page or a line may be missing):',
  areasLeft: 'Areas entered and left (their lines may promise too much):',
  onlyBySearch: 'Documents found only by search (their lines may lack these words):',
};

export function inMap({ map }: Walk, given: string): boolean {
  return map !== undefined && (map.name === given || [resolve(given), given, `${given}/`].includes(map.source));
}

function summariseWalks(walks: Walk[]): Summary {
  const findings = (subjects: (walk: Walk) => string[]): Finding[] => {
    const pairs = walks.flatMap((walk) => [...new Set(subjects(walk))].map((subject) => ({ walk, subject })));
    return [...Map.groupBy(pairs, ({ walk, subject }) => `${walk.map?.name}\n${subject}`).values()]
      .map((group) => ({
        map: group[0]?.walk.map?.name,
        subject: group[0]?.subject ?? '',
        walks: group.length,
        questions: [...new Set(group.flatMap(({ walk }) => walk.question ?? []))],
      }))
      .sort((a, b) => b.walks - a.walks);
  };
  // A walk that tried one map and found its answer in another was answered.
  const answered = new Set(walks.filter(({ reached }) => reached.length > 0).map(({ walk }) => walk));
  return {
    noDocument: findings(({ question, walk }) => (question && !answered.has(walk) ? [question] : [])),
    areasLeft: findings(({ left }) => left),
    onlyBySearch: findings(({ onlyBySearch }) => onlyBySearch),
  };
}

/** With no address for the site, the link is relative to the site's root. */
function makeReplayLink({ question, asOf, build, steps, map }: Walk, site: string | undefined): string {
  return replayLink(site ?? map?.url ?? '/', { question, asOf, build, steps });
}

export function walksJson(walks: Walk[], site?: string): { walks: (Walk & { replay: string })[]; summary: Summary } {
  return {
    walks: walks.map((walk) => ({ ...walk, replay: makeReplayLink(walk, site) })),
    summary: summariseWalks(walks),
  };
}

export function walksText(walks: Walk[], { site, limit }: { site?: string; limit: number }): string {
  const several = new Set(walks.map(({ map }) => map?.name)).size > 1;
  const listed = walks.slice(Math.max(0, walks.length - limit));
  const parts = listed.map((walk) =>
    [
      `${walk.at.slice(0, 16).replace('T', ' ')} UTC  ${walk.map?.name ?? '(no map chosen)'}  ${walk.walk}`,
      `  ${walk.question ? JSON.stringify(walk.question) : '(no question on record)'}`,
      ...walk.steps.map((step, index) => `  ${index + 1}. ${stepText(step, walk)}`),
      `  Replay: ${makeReplayLink(walk, site)}`,
    ].join('\n'),
  );
  const reached = walks.filter((walk) => walk.reached.length > 0).length;
  const more = listed.length < walks.length ? ` The newest ${listed.length} are listed; --limit shows more.` : '';
  parts.push(`${walks.length} ${walks.length === 1 ? 'walk' : 'walks'}; ${reached} reached a document.${more}`);
  const found = (Object.entries(summariseWalks(walks)) as [keyof Summary, Finding[]][]).filter(
    ([, list]) => list.length > 0,
  );
  for (const [kind, findings] of found) {
    parts.push(
      [HEADINGS[kind], ...findings.map((finding) => findingText(finding, kind !== 'noDocument', several))].join('\n'),
    );
  }
  if (found.length > 0) parts.push('To print these as route tests: fingerpost walks --tests');
  if (!site && listed.some(({ map }) => !map?.url))
    parts.push('For whole replay links, set `url` in fingerpost.yaml or pass --site URL.');
  // The log holds what agents wrote, which must not steer a terminal.
  return parts.join('\n\n').replace(/[^\P{Cc}\n]/gu, ' ');
}

function stepText({ tool, query, ids = [], facts, section, compare, budget, page, why }: Step, walk: Walk): string {
  const details = Object.entries({ ...facts, section, compare, budget, page }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  );
  const asked = query && (tool === 'search' || query !== walk.question) ? JSON.stringify(query) : '';
  return [tool, asked, ids.join(', '), ...details, why && `(${why})`].filter(Boolean).join(' ');
}

function findingText({ map, subject, walks, questions }: Finding, withQuestions: boolean, withMap: boolean): string {
  const head = `  ${withMap && map ? `${map}: ` : ''}${subject}${walks > 1 ? `  (${walks} walks)` : ''}`;
  if (!withQuestions) return head;
  const rest = questions.length > 3 ? [`    and ${questions.length - 3} more questions`] : [];
  return [head, ...questions.slice(0, 3).map((question) => `    ${JSON.stringify(question)}`), ...rest].join('\n');
}
