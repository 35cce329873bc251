import { join } from 'node:path';
import { type Measure, ratio } from '../bench.ts';
import { afterEdit, buildMap, coldMap, timed } from '../builds.ts';
import { succeeded } from '../harness/program.ts';
import { medianSample, type Sample } from '../results.ts';

const PARSE_ALONE = join(import.meta.dirname, '../peers/parse-alone.js');

export const check: Measure = {
  sizes: [10_000],
  real: true,
  async take(bench, corpus) {
    const { workspace } = bench;
    const runCheck = (): Promise<Sample> => timed(workspace.fingerpost(['check', corpus.dir]));
    const parseAlone = async (): Promise<Sample> => {
      const { seconds, peakMB, stdout } = await succeeded(workspace.start([process.execPath, PARSE_ALONE, corpus.dir]));
      if (Number(stdout) !== corpus.paths.length) throw new Error(`The parse alone read ${stdout.trim()} pages.`);
      return { value: seconds, peakMB };
    };
    const coldCheck = (): Promise<Sample> => {
      workspace.empty('cache');
      return runCheck();
    };
    const times = await bench.race(corpus, {
      parse: { name: 'The parse alone', unit: 's', peer: true, run: parseAlone },
      check: { name: '`check`, cold', unit: 's', run: coldCheck },
      checkAgain: afterEdit(corpus, '`check`', runCheck),
      map: coldMap(workspace, corpus),
      mapAgain: afterEdit(corpus, '`build --no-site`', () => buildMap(workspace, corpus)),
    });
    const against = (ours: keyof typeof times, other: keyof typeof times): number =>
      medianSample(times[ours]) / medianSample(times[other]);
    return [
      ratio('`check` against the parse alone', against('check', 'parse'), 'at most', 4),
      ratio('`build --no-site` against the parse alone', against('map', 'parse'), 'at most', 6),
      ratio('`check` after one edit, against cold', against('checkAgain', 'check'), 'at most', 0.25),
      ratio('`build --no-site` after one edit, against cold', against('mapAgain', 'map'), 'at most', 0.25),
    ];
  },
};
