import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WalkLog } from './walk-log.ts';

const HOUR = 3_600_000;
const record = (why) => ({ v: 1, at: '2026-04-01T09:00:00.000Z', walk: 'w', asOf: '2026-04-01', tool: 'read', why });

function setUp() {
  const parent = mkdtempSync(join(tmpdir(), 'fingerpost-walks-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const clock = { time: Date.parse('2026-04-01T09:03:00Z') };
  const folder = join(parent, 'walks');
  return { parent, folder, clock, open: (options = {}) => new WalkLog({ folder, now: () => clock.time, ...options }) };
}

test('a record is kept for six hours, and then its file is deleted', () => {
  const { folder, clock, open } = setUp();
  open().append([record('first')]);
  clock.time += 5.8 * HOUR;
  expect(open().read()).toEqual([record('first')]);
  clock.time += 0.2 * HOUR;
  expect(open().read()).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
});

test("one process's setting does not shorten another's", () => {
  const { clock, open } = setUp();
  open({ keepMs: 48 * HOUR }).append([record('long')]);
  open({ keepMs: HOUR }).append([record('short')]);
  clock.time += 7 * HOUR;
  open().append([record('new')]);
  expect(
    open()
      .read()
      .map(({ why }) => why)
      .sort(),
  ).toEqual(['long', 'new']);
});

test('turned off, it writes nothing', () => {
  const { parent, open } = setUp();
  open({ keepMs: 0 }).append([record('x')]);
  expect(readdirSync(parent)).toEqual([]);
});

test('torn, foreign and newer lines are skipped, and other files are left alone', () => {
  const { folder, clock, open } = setUp();
  open().append([record('whole')]);
  const [file] = readdirSync(folder);
  expect(statSync(join(folder, file)).mode & 0o077).toBe(0);
  appendFileSync(join(folder, file), `${JSON.stringify({ ...record('newer'), v: 2 })}\n[1]\n{"v":1,"at":`);
  writeFileSync(join(folder, 'notes.jsonl'), '{}');
  expect(open().read()).toEqual([record('whole')]);
  clock.time += 99 * HOUR;
  open().prune();
  expect(readdirSync(folder)).toEqual(['notes.jsonl']);
});

test('a log that cannot be written warns once, and fails no step', () => {
  const { folder, open } = setUp();
  writeFileSync(folder, 'a file, where the folder should be');
  const warnings = [];
  const log = open({ warn: (message) => warnings.push(message) });
  log.append([record('a')]);
  log.append([record('b')]);
  expect(warnings).toEqual([expect.stringContaining('not being recorded')]);
});

test('the first record of a burst is written at once, and the rest soon after', async () => {
  const { open } = setUp();
  const log = open();
  for (const why of ['a', 'b', 'c']) log.append([record(why)]);
  expect(open().read()).toEqual([record('a')]);
  await expect.poll(() => open().read()).toEqual(['a', 'b', 'c'].map(record));
});

test.each(['', 'process.exit(3)'])('no record is lost when the process ends: %s', (ending) => {
  const { folder } = setUp();
  const records = ['a', 'b', 'c'].map(record);
  const script = `
    const log = new (await import('${new URL('walk-log.ts', import.meta.url)}')).WalkLog(${JSON.stringify({ folder })});
    for (const record of ${JSON.stringify(records)}) log.append([record]);
    ${ending}`;
  spawnSync(process.execPath, ['--input-type=module', '--eval', script]);
  expect(new WalkLog({ folder }).read()).toEqual(records);
});
