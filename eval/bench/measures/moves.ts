import { writeFileSync } from 'node:fs';
import { type Bench, type Claim, ratio } from '../bench.ts';
import { generatedCorpus } from '../corpora.ts';
import { succeeded } from '../harness/program.ts';
import { medianSample, type Sample } from '../results.ts';

const SMALLER = 200;

/** One change set that renames every second document, so that both the set and the folder grow. */
export async function movesGrowth(bench: Bench): Promise<Claim[]> {
  const time = async (size: number): Promise<number> => {
    const corpus = await generatedCorpus(bench.workspace, size);
    const isArea = (path: string): boolean => path.endsWith('index.md');
    const moves = corpus.paths
      .filter((path, index) => !isArea(path) && index % 2 === 0)
      .map((path) => ({ op: 'move', id: path, to: path.replace(/\.md$/, '-moved') }));
    const keeps = corpus.paths.filter(isArea).map((id) => ({ op: 'keep', id }));
    const set = `${corpus.dir}-moves.json`;
    writeFileSync(set, JSON.stringify({ why: 'Rename pages', decisions: [...moves, ...keeps] }));
    const run = async (): Promise<Sample> => {
      const { cpuSeconds, peakMB } = await succeeded(
        bench.workspace.fingerpost(['apply', corpus.dir, set, '--dry-run']),
      );
      return { value: cpuSeconds, peakMB };
    };
    const { apply } = await bench.race(corpus, { apply: { name: 'Many moves: `apply`', unit: 's', run } });
    return medianSample(apply);
  };
  const before = await time(SMALLER);
  return [
    ratio(`Many moves: \`apply\`, growth from ${SMALLER} pages`, (await time(10 * SMALLER)) / before, 'under', 15),
  ];
}
