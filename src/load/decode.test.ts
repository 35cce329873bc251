import { expect, test } from 'vitest';
import { decodeText } from './decode.ts';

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
  ['Shift JIS', Buffer.from('8c6f94ef82cc90b88e5a82c982c282a282c4', 'hex')],
  ['Windows-1251', Buffer.from('cff0e8e2e5f220ece8f0', 'hex')],
  ['UTF-8 with a Windows-1252 byte pasted in', Buffer.concat([Buffer.from('café – '), Buffer.from([0xe9])])],
  ['UTF-16 with no mark', Buffer.from(TEXT, 'utf16le')],
  ['UTF-16 that is cut', utf16(TEXT).subarray(0, -1)],
  ['an image', Buffer.from('89504e470d0a1a0a0000000d', 'hex')],
])('%s is refused, never garbled', (_, bytes) => {
  const { text, problems } = decodeText('a.md', bytes);
  expect(text).toBeUndefined();
  expect(problems).toMatchObject([{ rule: 'encoding', severity: 'error', hint: 'Save the file as UTF-8.' }]);
});
