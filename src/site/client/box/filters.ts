import { findDefault, listSets, nameEdition } from '../../../model/editions.ts';
import type { Manifest } from '../../../model/format.ts';
import type { Facts } from '../../../query/look-up.ts';
import type { Wording } from '../../labels/wording.ts';
import { nameLanguage } from '../../labels/wording.ts';
import { inlineText } from '../../view/inline.ts';
import { make } from '../dom.ts';
import type { Scope } from './full-text.ts';

export interface Filters {
  fields: HTMLSelectElement[];
  read(): { scope: Scope; facts: Facts };
}

/** By area, and by edition, which starts as the page's own. A filter with nothing to choose is not shown. */
export function makeFilters({ backbone, editions = [] }: Manifest, wording: Wording): Filters {
  const areas = backbone
    .filter(({ kind }) => kind === 'area')
    .map(({ id, title }) => new Option(inlineText(title), id));
  const area = make('select', { ariaLabel: wording.say('area') }, new Option(wording.say('allAreas'), ''), ...areas);
  const sets = listSets(editions);
  const own = editions[Number(document.documentElement.dataset.edition)] ?? editions.find((one) => one.default);
  const set = editions.filter((one) => one.set === own?.set);
  const hasLanguages = new Set(set.map(({ lang }) => lang)).size > 1;
  const options = set.map((one) => {
    const name = nameEdition({ version: one.version, lang: hasLanguages ? nameLanguage(one.lang) : undefined });
    return new Option(name, String(one.number), false, one === own);
  });
  const edition = make('select', { ariaLabel: wording.say('edition') }, ...options);
  return {
    fields: [...(areas.length > 1 ? [area] : []), ...(own ? [edition] : [])],
    read() {
      const chosen = own && editions[Number(edition.value)];
      const others = sets.map(findDefault).filter((one) => one.set !== chosen?.set);
      // The default edition is no choice, so that a question can still name a version or be in another language.
      const given = chosen && !chosen.default ? Object.entries({ version: chosen.version, lang: chosen.lang }) : [];
      return {
        scope: {
          area: area.value || undefined,
          editions: chosen ? [chosen, ...others].map(({ number }) => number) : [],
        },
        facts: Object.fromEntries(given.flatMap(([axis, value]) => (value ? [[axis, value]] : []))),
      };
    },
  };
}
