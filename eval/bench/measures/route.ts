import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openLocation } from '../../../mcp/node/maps/location.ts';
import type { Answer, Job } from '../ask/main.ts';
import { type Contestant, type Measure, ratio } from '../bench.ts';
import { builtMap } from '../builds.ts';
import { bytesIn } from '../harness/files.ts';
import { succeeded } from '../harness/program.ts';
import { MB } from '../harness/usage.ts';
import { installPackages } from '../peers/install.ts';
import { makeQuestions } from '../questions.ts';
import { medianSample } from '../results.ts';

const ASK = join(import.meta.dirname, '../ask/main.ts');
const QUESTIONS = 200;

export const route: Measure = {
  sizes: [10_000],
  real: true,
  async take(bench, corpus) {
    const { workspace } = bench;
    const map = await builtMap(workspace, corpus);
    const job: Job = {
      dir: corpus.dir,
      paths: corpus.paths,
      lang: (await openLocation(map)).manifest.lang,
      map,
      packageDir: workspace.packageDir,
      peerDir: bench.withPeers ? await installPackages('minisearch') : undefined,
      questions: makeQuestions(corpus, QUESTIONS),
    };
    const file = join(workspace.root, 'questions.json');
    writeFileSync(file, JSON.stringify(job));
    const answers: Record<string, Answer[]> = {};
    const engine = (name: string): Contestant => ({
      name: `A question, warm: ${name}`,
      unit: 'ms',
      peer: name !== 'Fingerpost',
      async run() {
        const { stdout, peakMB } = await succeeded(workspace.start([process.execPath, ASK, name.toLowerCase(), file]));
        const answer: Answer = JSON.parse(stdout);
        answers[name] = [...(answers[name] ?? []), answer];
        return { value: answer.warmMs, peakMB };
      },
    });
    const { ours, peer } = await bench.race(corpus, { ours: engine('Fingerpost'), peer: engine('MiniSearch') });
    for (const [name, runs] of Object.entries(answers)) {
      bench.note(
        corpus,
        `A question, first asked: ${name}`,
        'ms',
        runs.map(({ firstMs }) => ({ value: firstMs })),
      );
      bench.note(corpus, `Its page is in the first 8: ${name}`, '%', [{ value: 100 * (runs[0]?.found ?? 0) }]);
      const fetched = (runs[0]?.coldBytes ?? []).map((bytes) => ({ value: bytes / MB }));
      bench.note(corpus, `What a cold question fetches of the index: ${name}`, 'MB', fetched);
    }
    const indexBytes = bytesIn(join(map, '_map/search'));
    const shares = (answers.Fingerpost?.[0]?.coldBytes ?? []).map((bytes) => ({ value: (100 * bytes) / indexBytes }));
    const claim = 'Share of the index that a cold question fetches';
    return [
      ratio('A routed question: times faster than MiniSearch', medianSample(peer) / medianSample(ours), 'over', 1),
      { claim, value: medianSample(bench.note(corpus, claim, '%', shares)), unit: '%', bound: 'under', target: 5 },
    ];
  },
};
