import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { folderOf, runCli } from '../testing/fixtures.ts';
import { decodeText } from './decode.ts';
import { loadSources } from './sources.ts';

const TEXT = '---\ntitle: Café – “Straße”\n---\n경비 😀\n';
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['a byte-order mark', Buffer.from(`\ufeff${TEXT}`)],
  ['CRLF', Buffer.from(TEXT.replaceAll('\n', '\r\n'))],
  ['CR', Buffer.from(TEXT.replaceAll('\n', '\r'))],
  ['UTF-16LE', utf16(TEXT.replaceAll('\n', '\r\n'))],
  ['UTF-16BE', utf16(TEXT).swap16()],
])('%s gives the same text', (_, bytes) => {
  expect(decodeText('a.md', bytes)).toEqual({ text: TEXT, problems: [] });
});

test('Windows-1252 is read right, with a warning at the first line that shows it', () => {
  const { text, problems } = decodeText('a.md', Buffer.from('One\nCaf\xe9 \x93meals\x94 \x96 \x8020\n', 'latin1'));
  expect(text).toBe('One\nCafé “meals” – €20\n');
  expect(problems).toMatchObject([{ severity: 'warning', line: 2, message: expect.stringContaining('Windows-1252') }]);
});

test.each([
  ['Windows-1252', 'Die Größe der Räume ist für „alle“ gleich.'],
  [
    'Windows-1250',
    'Pracownikowi przysługuje urlop w wymiarze dwudziestu sześciu dni. Wniosek należy złożyć wcześniej.',
  ],
  ['Windows-1251', 'Отпуск согласуется с руководителем заранее.'],
  ['SHIFT_JIS', '経費の精算は、毎月の末日までに申請してください。領収書を忘れずに添付してください。'],
])('%s is detected, and the warning names it', (name, text) => {
  expect(decodeText('a.md', iconv.encode(text, name))).toMatchObject({
    text,
    problems: [{ severity: 'warning', message: `The file is not UTF-8. It was read as ${name}.` }],
  });
});

test('the setting states the encoding of files that are not UTF-8, and an edit keeps it', async () => {
  const short = iconv.encode('---\neffective: 2020-01-01\n---\nŻółć\n', 'windows-1250');
  const dir = folderOf({ 'fingerpost.yaml': 'encoding: windows-1250', 'a/old.md': short, 'a/new.md': 'Żółć\n' });
  const { texts, problems } = await loadSources(dir);
  expect([texts.get('a/old.md').slice(-5), texts.get('a/new.md'), problems]).toEqual(['Żółć\n', 'Żółć\n', []]);
  expect((await runCli(['revise', dir, 'a/old', '--effective', '2026-01-01'])).code).toBe(0);
  expect(iconv.decode(readFileSync(join(dir, 'a/old.md')), 'windows-1250')).toMatch(/2026-01-01.*Żółć/s);
});

test('a setting that names no encoding is an error with its line', async () => {
  const { code, stdout } = await runCli([
    'check',
    folderOf({ 'fingerpost.yaml': '\nencoding: polish', 'a/b.md': 'B' }),
  ]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/must name an encoding.*fingerpost\.yaml:2/s)]);
});

test('UTF-8 with a pasted Windows-1252 byte is reported at that line, and refused where UTF-8 is stated', () => {
  const bytes = Buffer.concat([Buffer.from('café – \n'.repeat(6)), Buffer.from([0xe9, 10])]);
  expect(decodeText('a.md', bytes).problems).toMatchObject([{ rule: 'encoding', line: 7 }]);
  expect(decodeText('a.md', bytes, 'utf-8')).toEqual({
    problems: [expect.objectContaining({ severity: 'error', line: 7 })],
  });
});

test.each([
  ['UTF-16 with no mark', Buffer.from(TEXT, 'utf16le')],
  ['UTF-16 that is cut', utf16(TEXT).subarray(0, -1)],
  ['an image', Buffer.from('89504e470d0a1a0a0000000d', 'hex')],
])('%s is refused, never garbled', (_, bytes) => {
  const { text, problems } = decodeText('a.md', bytes);
  expect(text).toBeUndefined();
  expect(problems).toMatchObject([
    { rule: 'encoding', severity: 'error', hint: expect.stringContaining('Save the file as UTF-8') },
  ]);
});
