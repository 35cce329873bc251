import { type Measure, ratio } from '../bench.ts';
import { afterEdit, buildSite, coldMap, coldSite } from '../builds.ts';
import { docusaurus, hugoAndPagefind, starlight } from '../peers/sites.ts';
import { medianSample, peakMemory } from '../results.ts';

export const site: Measure = {
  sizes: [1000],
  real: false,
  async take(bench, corpus) {
    const { workspace } = bench;
    const times = await bench.race(corpus, {
      ours: coldSite(workspace, corpus),
      starlight: starlight(workspace, corpus),
      docusaurus: docusaurus(workspace, corpus),
    });
    const ours = medianSample(times.ours);
    return [
      ratio('Site: times faster than Starlight', medianSample(times.starlight) / ours, 'at least', 5),
      ratio('Site: times faster than Docusaurus', medianSample(times.docusaurus) / ours, 'at least', 6),
    ];
  },
};

export const large: Measure = {
  sizes: [10_000],
  real: true,
  async take(bench, corpus) {
    const { ours, again, hugo } = await bench.race(corpus, {
      ours: coldSite(bench.workspace, corpus),
      again: afterEdit(corpus, 'The site', () => buildSite(bench.workspace, corpus)),
      hugo: hugoAndPagefind(bench.workspace, corpus),
    });
    return [
      ratio('Site: time against Hugo plus Pagefind', medianSample(ours) / medianSample(hugo), 'at most', 1.25),
      ratio('Site: peak memory against the same', peakMemory(ours) / peakMemory(hugo), 'under', 1),
      ratio('Site after one edit, against cold', medianSample(again) / medianSample(ours), 'at most', 0.25),
    ];
  },
};

export const growth: Measure = {
  sizes: [1000, 10_000],
  real: false,
  async take(bench, corpus, smaller) {
    const { ours } = await bench.race(corpus, { ours: coldSite(bench.workspace, corpus) });
    if (!smaller) return [];
    const { before } = await bench.race(smaller, { before: coldSite(bench.workspace, smaller) });
    const target = (11 * corpus.paths.length) / smaller.paths.length / 10;
    return Object.entries({
      time: medianSample(ours) / medianSample(before),
      memory: peakMemory(ours) / peakMemory(before),
      output: medianSample(ours, 'outputMB') / medianSample(before, 'outputMB'),
    }).map(([what, value]) => ratio(`Site: growth of ${what} from ${smaller.name} pages`, value, 'at most', target));
  },
};

/** The workspace passes on no NODE_OPTIONS, so the heap is Node's default. */
export const heap: Measure = {
  sizes: [100_000],
  real: false,
  async take(bench, corpus) {
    const finished = await bench.race(corpus, { ours: coldMap(bench.workspace, corpus) }, 1).then(
      () => true,
      (error: Error) => {
        if (/heap out of memory|SIGKILL/.test(error.message)) return false;
        throw error;
      },
    );
    const claim = "`build --no-site`: runs that finish on Node's default heap";
    return [{ claim, value: finished ? 100 : 0, unit: '%', bound: 'at least', target: 100 }];
  },
};
