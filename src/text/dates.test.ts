import { afterEach, expect, test, vi } from 'vitest';
import { today } from '../model/day.ts';
import { addDays, readDay } from './dates.ts';

afterEach(() => vi.unstubAllEnvs());

const SPELLINGS = [
  '2026-03-01',
  '2026/03/01',
  '2026.3.1',
  '20260301',
  '1 March 2026',
  '1st of March 2026',
  'Sunday, March 1, 2026',
  '01-Mar-2026',
  '2026年3月1日',
  '2026-03-01T23:30:00-11:00',
  '2026-03-01 00:15:00 +1400',
  '2026-03-01T00:00:00.000Z',
];

test.each(['UTC', 'Pacific/Kiritimati', 'Pacific/Pago_Pago'])('every spelling is the same day in %s', (zone) => {
  vi.stubEnv('TZ', zone);
  expect(SPELLINGS.map(readDay)).toEqual(SPELLINGS.map(() => ({ day: '2026-03-01' })));
  expect(addDays('2024-03-01', -1)).toBe('2024-02-29');
});

test('a date with the year last is read only when it has one meaning', () => {
  expect(readDay('25/03/2026')).toEqual({ day: '2026-03-25' });
  expect(readDay('03/25/2026')).toEqual({ day: '2026-03-25' });
  expect(readDay('03/04/2026').problem).toContain('could be 2026-04-03 or 2026-03-04');
});

test.each([
  ['2026-02-30', 'that month has 28 days'],
  ['2026-13-01', 'no month'],
  ['March 2026', 'not a date'],
  ['01/02/26', 'four-digit year'],
])('%s is refused', (text, cause) => {
  expect(readDay(text).problem).toContain(cause);
});

test("today is the day on the reader's own calendar", () => {
  const moment = new Date('2026-03-01T10:30:00Z');
  vi.stubEnv('TZ', 'Pacific/Kiritimati');
  expect(today(moment)).toBe('2026-03-02');
  vi.stubEnv('TZ', 'Pacific/Pago_Pago');
  expect(today(moment)).toBe('2026-02-28');
});
