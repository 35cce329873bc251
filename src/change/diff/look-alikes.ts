import type { Corpus, MapNode } from '../../model/corpus.ts';
import type { Language } from '../../text/language.ts';
import { similarity } from '../../text/similarity.ts';
import { joinPlainText } from '../plain-text.ts';
import { type FigurePair, findPageFigures, findSubjectTerms, type PlacedFigure } from './figure-changes.ts';
import { excerptSentence } from './figures.ts';

/** A document, or another section of the same one, that resembles what changed and kept its own figure. */
export interface LookAlike {
  id: string;
  anchor?: string;
  /** Its own figure in the like place. */
  says: string;
  sentence: string;
}

interface Profile {
  node: MapNode;
  title: Set<string>;
  text: string;
  body?: Set<string>;
  figures?: (PlacedFigure & { subject: Set<string> })[];
}

/** `changed` holds every page's changed figures, so that a look-alike that changed too is not named. */
export function createLookAlikeFinder(
  corpus: Corpus,
  language: Language,
  changed: Map<string, FigurePair[]>,
): (node: MapNode, old: PlacedFigure) => LookAlike[] {
  const readTerms = (text: string): Set<string> => new Set(language.terms(text));
  const makeProfile = (node: MapNode): Profile => ({ node, title: readTerms(node.title), text: joinPlainText(node) });
  const bodyText = (profile: Profile): Set<string> => (profile.body ??= readTerms(profile.text));
  const figuresIn = (profile: Profile): NonNullable<Profile['figures']> =>
    (profile.figures ??= findPageFigures(profile.node).map((figure) => ({
      ...figure,
      subject: findSubjectTerms(figure, language),
    })));
  // A text that is replaced, or about to be, is meant to keep its figures.
  const current = [...corpus.nodes.values()].filter(({ file, period }) => file && !period?.ended && !period?.until);
  const profiles = changed.size > 0 ? current.map(makeProfile) : [];

  const kinships = new Map<MapNode, number[]>();

  return (node, old) => {
    const own = makeProfile(node);
    const kin =
      kinships.get(node) ?? profiles.map((other) => (other.node === node ? 0 : scoreResemblance(own, other, bodyText)));
    kinships.set(node, kin);
    const subject = findSubjectTerms(old, language);
    const found = profiles.flatMap((other, index) => {
      const [itself, closeness = 0] = [other.node === node, kin[index]];
      if (!itself && (other.node.key === node.key || (node.chain && other.node.chain === node.chain))) return [];
      const linksHere = other.node.targets.some((target) => target.kind === 'node' && target.id === node.id);
      if (!itself && !linksHere && closeness === 0 && !(/\D/.test(old.text) && other.text.includes(old.text)))
        return [];
      let best: { figure: PlacedFigure; score: number } | undefined;
      for (const figure of figuresIn(other)) {
        if (figure.kind !== old.kind || (figureUnit(old) === '') !== (figureUnit(figure) === '')) continue;
        if (itself && isChanged(figure, changed.get(node.id), true)) continue;
        const same = old.value === figure.value;
        const alike = similarity(subject, figure.subject) + (same ? 0.3 : 0);
        const score =
          alike + (figureUnit(old) === figureUnit(figure) ? 0.1 : 0) + (old.place === figure.place ? 0.05 : 0);
        // Kin need only say the like thing. Any other text must repeat the old figure, or be a twin section.
        // So need a page that links here, where it repeats an amount with its unit: it is most often a copy.
        const isCopy = linksHere && same && figureUnit(old) !== '';
        const enough = isCopy
          ? true
          : closeness > 0
            ? alike >= 0.25
            : alike >= 0.65 && (same || (itself && old.anchor !== figure.anchor));
        if (enough && score > (best?.score ?? 0)) best = { figure, score };
      }
      return best && !isChanged(best.figure, changed.get(other.node.id))
        ? { id: other.node.id, figure: best.figure, rank: closeness + best.score }
        : [];
    });
    return found
      .sort((a, b) => b.rank - a.rank)
      .map(({ id, figure }) => ({
        id,
        ...(figure.anchor && { anchor: figure.anchor }),
        says: figure.text,
        sentence: excerptSentence(figure),
      }));
  };
}

function isChanged({ sentence, value }: PlacedFigure, pairs: FigurePair[] = [], orBeside = false): boolean {
  return pairs.some(({ now }) => now?.sentence === sentence && (orBeside || now.value === value));
}

/** Above 0 for documents of one family, with like titles, or side by side with like texts. */
function scoreResemblance(a: Profile, b: Profile, bodyText: (profile: Profile) => Set<string>): number {
  const [one, other] = [a.node.case, b.node.case];
  const titles = similarity(a.title, b.title);
  if (one && other && one.area === other.area) return one.family === other.family ? 1 + titles : 0;
  if (titles < 0.5 && a.node.parent !== b.node.parent) return 0;
  const bodies = similarity(bodyText(a), bodyText(b));
  return bodies >= 0.5 || (titles >= 0.5 && bodies >= 0.25) ? (titles + bodies) / 2 : 0;
}

function figureUnit({ value }: PlacedFigure): string {
  return value.replace(/[\d.,]/g, '');
}
