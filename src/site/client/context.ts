import { pageHref } from '../../model/paths.ts';
import type { PublishedMap } from '../../query/map.ts';
import { loadWording } from '../labels/wording.ts';
import type { StopContext } from '../view/stops.ts';

/** What each of the page's features is given. */
export interface Context extends StopContext {
  base: string;
  /** Nothing of the map, nor of the code that reads it, is fetched before this is called. */
  map(): Promise<PublishedMap>;
}

export async function loadContext(): Promise<Context> {
  const { lang, dataset } = document.documentElement;
  const base = dataset.base ?? '/';
  let opened: Promise<PublishedMap> | undefined;
  const open = async (): Promise<PublishedMap> => {
    try {
      const [{ openMap }, { urlReader }] = await Promise.all([
        import('../../query/map.ts'),
        import('../../query/url-reader.ts'),
      ]);
      return await openMap(urlReader(location.origin + base));
    } catch (error) {
      opened = undefined;
      throw error;
    }
  };
  return {
    base,
    wording: await loadWording(lang),
    href: (page, anchor) => base + pageHref(page, anchor),
    map: () => {
      opened ??= open();
      return opened;
    },
  };
}
