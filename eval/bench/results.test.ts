import { expect, test, vi } from 'vitest';
import { Bench } from './bench.ts';
import { medianSample, resultsMarkdown } from './results.ts';

vi.mock('../../scripts/launcher/child.js');

test('contestants take turns, a series is taken once, and peers can be left out', async () => {
  const turns = [];
  const contestant = (name, peer) => ({ name, unit: 's', peer, run: async () => ({ value: turns.push(name) }) });
  const bench = new Bench(undefined, { runs: 2, peers: false });
  const lanes = { a: contestant('a'), b: contestant('b'), peer: contestant('peer', true) };
  await bench.race({ name: '10' }, lanes);
  const { a, b, peer } = await bench.race({ name: '10' }, lanes);
  expect(turns).toEqual(['a', 'b', 'a', 'b']);
  expect([a, b, peer].map((series) => medianSample(series))).toEqual([2, 3, Number.NaN]);
});

test('a report judges only what was measured against a stated target', () => {
  const verdict = { pages: '10', claim: 'Time', unit: '×', bound: 'at most', target: 4, stated: true };
  const samples = [9, 1, 2].map((value) => ({ value, peakMB: value * 200 }));
  const lines = resultsMarkdown({
    setting: '',
    series: [{ pages: '10', name: 'Build', unit: 's', samples }],
    verdicts: [{ value: 4 }, { value: 4.5 }, { value: Number.NaN }, { value: 9, stated: false }].map((own) => ({
      ...verdict,
      ...own,
    })),
    failures: [],
  }).split('\n');
  expect(lines.filter((line) => /^\| (Time|Build)/.test(line))).toEqual([
    '| Time | 10 | 4× | at most 4× | yes |',
    '| Time | 10 | 4.5× | at most 4× | **no** |',
    '| Time | 10 | not measured | at most 4× |  |',
    '| Time | 10 | 9× |  |  |',
    '| Build | 10 | 2 s | 1 to 9 | 1,800 MB |  |',
  ]);
});
