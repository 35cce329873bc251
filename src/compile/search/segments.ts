import { findMarks, markData } from '../../corpus/marks.ts';
import type { Corpus } from '../../model/corpus.ts';
import { KEY_SPACE } from '../../model/search-layout.ts';
import { writesCompounds } from '../../text/language.ts';
import type { KeyedPage } from './keys.ts';
import { COMMON } from './postings.ts';
import type { IndexedTexts, Page, Segment, Texts } from './texts.ts';

/** An edit has about this many pages indexed again. With fewer, joining the segments would cost more than it saves. */
const PAGES_A_SEGMENT = 512;
const MOST_SEGMENTS = 64;

export interface Plan {
  languages: Texts['languages'];
  /** Takes the segments that were indexed, and returns them with those that the last run left. */
  complete(fresh: IndexedTexts['segments']): Segment[];
}

/** Splits each language's pages by ranges of keys. A segment that no change has touched comes from the last run. */
export function planSegments(corpus: Corpus, pages: KeyedPage[], size = PAGES_A_SEGMENT): Plan {
  const shelf = corpus.shelves?.<Segment>('index');
  const known: Segment[] = [];
  const wanted: string[] = [];
  const languages = Array.from(
    Map.groupBy(pages, ({ lang }) => lang),
    ([code, own]) => {
      const groups = [...Map.groupBy(own, ({ group }) => group).values()];
      const common = Math.max(COMMON, 2 ** Math.round(Math.log2(groups.length / 8)));
      // A compound is split into words that other pages use, so there one page can change the entries of any.
      const count = writesCompounds(code)
        ? 1
        : Math.min(MOST_SEGMENTS, 2 ** Math.ceil(Math.log2(Math.ceil(own.length / size))));
      const ranges = Map.groupBy(groups, ([first]) =>
        Math.min(count - 1, Math.floor(((first as KeyedPage).key * count) / KEY_SPACE)),
      );
      const segments = Array.from(ranges.values(), (range): Segment | Page[] => {
        const key = shelf
          ? markData([code, common, range.map((group) => group.map((page) => describePage(corpus, page)))])
          : '';
        const segment = shelf?.get(key);
        if (segment) known.push(segment);
        else wanted.push(key);
        return segment ?? range.flat().map(toPlainPage);
      });
      return { code, common, segments };
    },
  );
  return {
    languages,
    complete(fresh) {
      for (const [index, segment] of fresh.entries()) shelf?.set(wanted[index] as string, segment);
      return [...known, ...fresh];
    },
  };
}

/** The fields that are left out follow from the marks. */
function describePage(corpus: Corpus, { key, nodes, fields }: KeyedPage): unknown {
  return [key, nodes.map(findMarks(corpus).node), fields.ancestors, fields.conditions, fields.links];
}

function toPlainPage({ key, group, nodes, fields }: KeyedPage): Page {
  return { key, group, fields, ids: nodes.map(({ id }) => id), anchors: nodes[0].sections.map(({ anchor }) => anchor) };
}
