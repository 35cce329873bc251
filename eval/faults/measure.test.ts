import { expect, test } from 'vitest';
import { loadSources } from '../../src/load/sources.ts';
import { EXAMPLE, sourcesOf } from '../../src/testing/fixtures.ts';
import { seeded } from '../random.ts';
import { measureFaults } from './measure.ts';
import { findShortfalls, reportFaults } from './report.ts';

test('the example meets both targets', { timeout: 240_000 }, async () => {
  const measurement = await measureFaults(await loadSources(EXAMPLE), { random: seeded(1), sample: 10 });
  expect(Object.values(measurement.kinds).map(({ planted }) => planted)).toEqual([10, 10, 10, 10]);
  expect(findShortfalls(measurement)).toEqual([]);
});

test('a fault that no word betrays is counted as missed, and so fails the target', async () => {
  const files = {
    'a/b.md': '---\nuse_when: you feel unwell\n---\nText.',
    'a/c.md': '---\nuse_when: you want a break\n---\nText.',
  };
  const measurement = await measureFaults(sourcesOf(files), { random: seeded(1), sample: 10 });
  expect(measurement.kinds.swapped).toMatchObject({ planted: 2, caught: 0 });
  expect(reportFaults(measurement)).toContain('Missed: too few faults are caught');
});
