import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { corpusOf, mapOf } from '../testing/fixtures.ts';
import { lookUp } from './look-up.ts';
import { standingOn } from './standing.ts';

afterEach(() => vi.unstubAllEnvs());

const AXES = { grade: ['g1', 'g2', 'g3'], band: ['a', 'b'], stay: ['s1', 's2'] };
const CONDITIONS = `conditions:
  grade: {values: {g1: [intern], g2: [team manager], g3: [director]}}
  band: {values: [a, b]}
  stay: {unit: [night, nights], values: {s1: {max: 3}, s2: {over: 3}}}`;
const SAID = { g1: 'Intern', g2: 'team-manager', g3: 'G3', a: 'a', b: 'B', s1: 3, s2: '3.5 nights' };
const CELLS = AXES.grade.flatMap((grade) =>
  AXES.band.flatMap((band) => AXES.stay.map((stay) => ({ grade, band, stay }))),
);

/** Runs of neighbouring days, across a leap day and a year's end. Documents use the inner ones. */
const DAYS = [
  '2024-02-27',
  '2024-02-28',
  '2024-02-29',
  '2024-03-01',
  '2024-03-02',
  '2024-12-30',
  '2024-12-31',
  '2025-01-01',
  '2025-01-02',
];
const ZONES = ['UTC', 'Pacific/Kiritimati', 'Pacific/Pago_Pago', 'Asia/Kathmandu'];

const maybe = (arbitrary, freq) => fc.option(arbitrary, { nil: undefined, freq });
const inner = fc.constantFrom(...DAYS.slice(1, -1));
const appliesTo = fc.record(
  Object.fromEntries(
    Object.entries(AXES).map(([axis, codes]) => [
      axis,
      fc.subarray(codes, { minLength: 1, maxLength: codes.length - 1 }),
    ]),
  ),
  { requiredKeys: ['grade'] },
);
const documents = fc
  .array(
    fc.record({
      applies: maybe(appliesTo, 3),
      effective: maybe(inner, 4),
      expires: fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, inner),
      after: fc.uniqueArray(fc.nat(4), { maxLength: 2 }),
      draft: fc.nat(9).map((number) => number === 9),
      time: fc.constantFrom('', 'T23:59:00-11:00', ' 00:00:00 +1400'),
    }),
    { minLength: 1, maxLength: 6 },
  )
  .map((list) =>
    list.map((one, index) => ({
      ...one,
      id: `${index % 3 === 2 ? 'rates/more' : 'rates'}/d${index}`,
      expires: one.expires < one.effective ? undefined : one.expires,
      after: one.after.filter(
        (other) => other < index && !list[other].draft && !(one.effective < list[other].effective),
      ),
    })),
  );

function filesOf(list) {
  const page = ({ applies, effective, expires, after, draft, time }) =>
    `---\n${JSON.stringify({ applies_to: applies, effective: effective && effective + time, expires, supersedes: after.map((index) => list[index].id), draft }, null, 1)}\n---\nText.`;
  return Object.fromEntries([
    ['rates/index.md', `---\n${CONDITIONS}\n---`],
    ...list.map((one) => [`${one.id}.md`, page(one)]),
  ]);
}

/** The rules as the manual states them, applied to one cell and one day at a time. */
function bruteForce(list) {
  const inTable = (one) => Boolean(one.applies) || one.after.some((index) => inTable(list[index]));
  const covers = (one, cell) =>
    one.applies
      ? Object.entries(one.applies).every(([axis, codes]) => codes.includes(cell[axis]))
      : one.after.some((index) => inTable(list[index]) && covers(list[index], cell));
  const replaces = (later, one, cell, day) =>
    !later.draft &&
    later.after.includes(list.indexOf(one)) &&
    !(day < later.effective) &&
    (!later.applies || covers(later, cell));
  const holds = (one, cell, day) =>
    !one.draft &&
    (!inTable(one) || covers(one, cell)) &&
    !(day < one.effective) &&
    !(day > one.expires) &&
    !list.some((later) => replaces(later, one, cell, day));
  return {
    holds,
    answers: (cell, day) => list.filter((one) => inTable(one) && holds(one, cell, day)).map(({ id }) => id),
  };
}

test('the compiled table agrees with a brute-force reading of the source', async () => {
  const seen = { overlap: 0, found: 0, ask: 0, gap: 0, 'not-in-force': 0 };
  const property = fc.asyncProperty(documents, fc.constantFrom(...ZONES), async (list, zone) => {
    vi.stubEnv('TZ', zone);
    const { holds, answers } = bruteForce(list);
    const errors = corpusOf(filesOf(list)).problems.filter(({ severity }) => severity === 'error');
    const overlaps = CELLS.some((cell) => DAYS.some((day) => answers(cell, day).length > 1));
    expect(errors.filter(({ message }) => !message.includes('are both in force'))).toEqual([]);
    expect(errors.length > 0).toBe(overlaps);

    const map = await mapOf(filesOf(list));
    for (const one of list.filter(({ draft }) => !draft)) {
      const row = await map.row(one.id);
      const states = await Promise.all(DAYS.map(async (day) => (await standingOn(map, row, day)).state === 'in-force'));
      expect(states).toEqual(DAYS.map((day) => CELLS.some((cell) => holds(one, cell, day))));
    }
    const [family] = (await map.table(await map.row('rates'))).families;
    seen.overlap += Number(overlaps);
    if (overlaps || !family) return;

    for (const day of DAYS) {
      for (const given of [...CELLS, ...AXES.grade.map((grade) => ({ grade })), {}]) {
        const cells = CELLS.filter((cell) => Object.entries(given).every(([axis, code]) => cell[axis] === code));
        const ids = new Set(cells.map((cell) => answers(cell, day)[0]));
        const some = [...ids].filter(Boolean).sort();
        const ever = cells.some((cell) => DAYS.some((other) => answers(cell, other).length > 0));
        const result = lookUp(
          family,
          Object.fromEntries(Object.entries(given).map(([axis, code]) => [axis, SAID[code]])),
          day,
        );
        seen[result.kind]++;
        if (some.length === 0) expect(ever ? ['not-in-force'] : ['gap', 'not-in-force']).toContain(result.kind);
        else if (ids.size === 1) expect([result.kind, result.id]).toEqual(['found', some[0]]);
        else expect([result.kind, result.candidates.sort(), result.axes.length > 0]).toEqual(['ask', some, true]);
      }
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(30);
});
