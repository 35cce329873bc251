import { type ChosenMap, chooseMap, mapProfile } from '../../router/choose-map.ts';
import { isOutage, type OpenedMap, type Unreachable } from '../mounted-maps.ts';

const NO_PROFILE = { keywords: [], projectFiles: [] };

/** A map that is down still stands for its name and configured keywords, so its questions do not go to another. */
export async function chooseAmong(maps: (OpenedMap | Unreachable)[], question: string): Promise<ChosenMap> {
  const choices = maps.map(async (one) => {
    const { name, keywords = [], inProject } = one.mount;
    const map = 'map' in one ? one.map : undefined;
    const profile = await (map && mapProfile(map))?.catch((error: unknown) => {
      if (!isOutage(error)) throw error;
    });
    const own = profile ?? NO_PROFILE;
    return {
      name,
      title: map?.manifest.title ?? name,
      lang: map?.manifest.lang,
      keywords: [...keywords, ...own.keywords],
      inProject: await inProject?.(own.projectFiles),
    };
  });
  return chooseMap(question, await Promise.all(choices));
}
