import { diffArrays } from 'diff';
import type { MapNode } from '../../model/corpus.ts';
import type { Language } from '../../text/language.ts';
import { similarity } from '../../text/similarity.ts';
import { type Figure, findFigures } from './figures.ts';

export interface PlacedFigure extends Figure {
  anchor: string;
}

/** With only one side, the figure was added or removed. */
export interface FigurePair {
  old?: PlacedFigure;
  now?: PlacedFigure;
}

export function findPageFigures({ sections, file }: MapNode): PlacedFigure[] {
  const dates = (['effective', 'expires'] as const).flatMap((key): PlacedFigure[] => {
    const day = file?.meta[key];
    return day ? [{ kind: 'date', text: day, value: day, sentence: `${key}: ${day}`, place: 0, anchor: '' }] : [];
  });
  const inText = sections.flatMap(({ anchor, heading, plain }) => {
    // The number of a numbered heading is no amount.
    return findFigures(`${heading.replace(/^[\d.]+\s/, '')}\n${plain}`).map((figure) => ({ ...figure, anchor }));
  });
  return [...dates, ...inText];
}

/** What a sentence is about, whatever its numbers. */
export function findSubjectTerms({ sentence, text }: Figure, language: Language): Set<string> {
  return new Set(language.terms(sentence.replace(text, ' ')).filter((term) => !/^\d/.test(term)));
}

/** The figures that differ between two texts of a page. Sentences are paired first, and then the figures in them. */
export function pairFigures(before: MapNode, after: MapNode, language: Language): FigurePair[] {
  const groupBySentence = (node: MapNode): PlacedFigure[][] => {
    return [...Map.groupBy(findPageFigures(node), ({ anchor, sentence }) => `${anchor}\n${sentence}`).values()];
  };
  const [old, now] = withoutCommon(groupBySentence(before), groupBySentence(after), (figures) => {
    return figures.map(({ anchor, sentence }) => `${anchor}\n${sentence}`).join();
  });
  const left = new Map(old.map((figures) => [figures, findSubjectTerms(figures[0] as Figure, language)]));
  const pairs = now.flatMap((figures) => {
    const subject = findSubjectTerms(figures[0] as Figure, language);
    let [best, bestScore]: [PlacedFigure[], number] = [[], 0.5];
    for (const [candidate, words] of left) {
      const shared = subject.size + words.size === 0 ? 1 : similarity(subject, words);
      const score = shared + (candidate[0]?.anchor === figures[0]?.anchor ? 0.2 : 0);
      if (score > bestScore) [best, bestScore] = [candidate, score];
    }
    left.delete(best);
    return pairWithin(best, figures);
  });
  // A figure that left one sentence and came up in another has only moved.
  const [removed, added] = withoutCommon(
    [...pairs.flatMap(({ old, now }) => (old && !now ? old : [])), ...[...left.keys()].flat()],
    pairs.flatMap(({ old, now }) => (now && !old ? now : [])),
    ({ value }) => value,
  );
  const loose = [...Map.groupBy([...removed, ...added], ({ anchor, kind }) => `${kind} ${anchor}`).values()];
  return [
    ...pairs.filter(({ old, now }) => old && now),
    ...loose.flatMap((group): FigurePair[] => {
      const [old, now] = [group.filter((one) => removed.includes(one)), group.filter((one) => added.includes(one))];
      if (old.length === 1 && now.length === 1) return [{ old: old[0], now: now[0] }];
      return [...old.map((one) => ({ old: one })), ...now.map((one) => ({ now: one }))];
    }),
  ];
}

function pairWithin(old: PlacedFigure[], now: PlacedFigure[]): FigurePair[] {
  const [removed, added] = old.length === now.length ? [[...old], now] : unshared(old, now);
  const pairs = added.map((figure): FigurePair => {
    const index = removed.findIndex(({ kind }) => kind === figure.kind);
    return { old: index < 0 ? undefined : removed.splice(index, 1)[0], now: figure };
  });
  return [
    ...pairs.filter((pair) => pair.old?.value !== pair.now?.value),
    ...removed.map((figure) => ({ old: figure })),
  ];
}

function unshared(old: PlacedFigure[], now: PlacedFigure[]): [PlacedFigure[], PlacedFigure[]] {
  const parts = diffArrays(old, now, { comparator: (a, b) => a.value === b.value });
  return [
    parts.flatMap(({ removed, value }) => (removed ? value : [])),
    parts.flatMap(({ added, value }) => (added ? value : [])),
  ];
}

function withoutCommon<T>(a: T[], b: T[], keyOf: (item: T) => string): [T[], T[]] {
  const waiting = Map.groupBy(a, keyOf);
  const onlyB = b.filter((item) => waiting.get(keyOf(item))?.shift() === undefined);
  return [[...waiting.values()].flat(), onlyB];
}
