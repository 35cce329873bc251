import { rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listFolder } from '../../../src/emit/files.ts';
import { sumBy } from '../../../src/model/count.ts';
import type { Measure } from '../bench.ts';
import { buildMap, builtMap } from '../builds.ts';
import { editedPath } from '../corpora.ts';

const PAGE =
  '---\ntitle: Lost badges\nuse_when: Your badge is lost or broken\n---\n\nAsk the front desk for a new one.\n';

/** What a deploy has to upload, and a cache to fetch again. */
export const added: Measure = {
  sizes: [2757],
  real: true,
  async take({ workspace }, corpus) {
    const map = join(await builtMap(workspace, corpus), '_map');
    await buildMap(workspace, corpus);
    const before = new Set(listFolder(map).filter((path) => path !== 'manifest.json'));
    const file = join(corpus.dir, dirname(editedPath(corpus)), 'lost-badges.md');
    writeFileSync(file, PAGE);
    await buildMap(workspace, corpus).finally(() => rmSync(file));
    const weigh = (paths: string[]): number => sumBy(paths, (path) => statSync(join(map, path)).size);
    const value = (100 * weigh(listFolder(map).filter((path) => !before.has(path)))) / weigh(listFolder(map));
    await buildMap(workspace, corpus);
    return [
      { claim: 'Bytes of `_map/` that are new after one added page', value, unit: '%', bound: 'at most', target: 3 },
    ];
  },
};
