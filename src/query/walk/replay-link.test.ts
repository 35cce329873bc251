import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeReplay, encodeReplay, replayLink } from './replay-link.ts';
import { readStep, TOOLS } from './step.ts';

const SEEDED = { seed: 20_260_728, numRuns: 1000 };
const text = fc.string({ unit: 'binary' });
const facts = fc.dictionary(text, fc.oneof(text, fc.integer()), { noNullPrototype: true });
const step = fc.record(
  { tool: fc.constantFrom(...TOOLS), why: text, query: text, ids: fc.array(text), facts, page: fc.nat() },
  { requiredKeys: ['tool'] },
);
const replay = fc.record({ question: text, asOf: fc.constant('2026-04-01'), steps: fc.array(step, { maxLength: 4 }) });
const fragmentOf = (value) => `1.${Buffer.from(JSON.stringify(value)).toString('base64url')}`;

test('a walk comes back from its link, and only the fragment holds it', () => {
  fc.assert(
    fc.property(replay, (given) => {
      const url = new URL(replayLink('https://docs.example.com/handbook/', given));
      expect(url.pathname + url.search).toBe('/handbook/_replay/');
      expect(decodeReplay(url.hash)).toEqual({ replay: given });
    }),
    SEEDED,
  );
});

test('a link of version 1 stays readable', () => {
  expect(decodeReplay('#1.eyJhc09mIjoiMjAyNi0wNC0wMSIsInN0ZXBzIjpbeyJ0b29sIjoic3RhcnQifV19')).toEqual({
    replay: { asOf: '2026-04-01', steps: [{ tool: 'start' }] },
  });
});

test('a newer version is refused by number', () => {
  expect(decodeReplay('#2.abc')).toEqual({ problem: expect.stringContaining('version 2') });
});

test('a link that was cut short is called damaged', () => {
  fc.assert(
    fc.property(replay, fc.nat(), (given, cut) => {
      const whole = encodeReplay(given);
      expect(decodeReplay(whole.slice(0, cut % whole.length))).toEqual({ problem: expect.stringContaining('damaged') });
    }),
    SEEDED,
  );
});

test('whatever a link holds gives a problem or well-formed steps', () => {
  const loose = fc.record(
    { tool: fc.constantFrom(...TOOLS, 'x'), ids: fc.jsonValue(), why: fc.jsonValue() },
    { requiredKeys: ['tool'] },
  );
  const nearly = fc.record({
    asOf: fc.constantFrom('2026-04-01', 'never', 7),
    steps: fc.array(loose, { maxLength: 2 }),
  });
  fc.assert(
    fc.property(fc.oneof(text, fc.jsonValue().map(fragmentOf), nearly.map(fragmentOf)), (fragment) => {
      const result = decodeReplay(fragment);
      if ('problem' in result) return;
      expect(result.replay.asOf).toBe('2026-04-01');
      for (const one of result.replay.steps) {
        expect(TOOLS).toContain(one.tool);
        expect([one.why ?? '', ...(one.ids ?? [])].every((value) => typeof value === 'string')).toBe(true);
      }
    }),
    SEEDED,
  );
});

test('keys that a step does not have are dropped', () => {
  expect(readStep({ tool: 'read', map: 'https://other.example/' })).toEqual({ tool: 'read' });
});
