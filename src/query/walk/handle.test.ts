import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newNonce, readHandle, writeHandle } from './handle.ts';

const SEEDED = { seed: 20_260_728, numRuns: 2000 };
const day = fc
  .date({ min: new Date('1000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 10));
const handle = fc.record({ nonce: fc.stringMatching(/^[0-9a-hjkmnp-tv-z]{10}$/), asOf: day });

test('a handle is spelled as it always was', () => {
  expect(writeHandle({ nonce: 'k3f9a2xq7b', asOf: '2026-04-01' })).toMatchInlineSnapshot(`"k3f9a2xq7b-20260401-n06p"`);
});

test('a handle reads back, however an agent wraps it', () => {
  const wrap = fc.constantFrom(
    (text) => text,
    (text) => `walk: ${text}`,
    (text) => ` "${text.toUpperCase()}"\n`,
  );
  fc.assert(
    fc.property(handle, wrap, (given, wrapped) => void expect(readHandle(wrapped(writeHandle(given)))).toEqual(given)),
    SEEDED,
  );
});

test('a handle with one character changed, dropped or added is refused', () => {
  const edit = fc.tuple(fc.nat(23), fc.constantFrom(0, 1), fc.stringMatching(/^[0-9a-z]?$/));
  fc.assert(
    fc.property(handle, edit, (given, [at, removed, added]) => {
      const text = writeHandle(given);
      const edited = text.slice(0, at) + added + text.slice(at + removed);
      fc.pre(edited !== text);
      expect(readHandle(edited)).toBeUndefined();
    }),
    SEEDED,
  );
});

test('other text is refused, and so is a day that does not exist', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 200 }), (text) => readHandle(text) === undefined),
    SEEDED,
  );
  expect(readHandle(writeHandle({ nonce: newNonce(), asOf: '2026-02-30' }))).toBeUndefined();
});

test('nonces do not repeat', () => {
  expect(new Set(Array.from({ length: 5000 }, newNonce)).size).toBe(5000);
});

test.each(['2026-02-29', '2026-04-31', '2026-13-01', '2026-00-10', '2026-01-00'])('%s makes no handle', (asOf) => {
  expect(readHandle(writeHandle({ nonce: '0123456789', asOf }))).toBeUndefined();
});
