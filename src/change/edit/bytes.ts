import { isUtf8 } from 'node:buffer';
import { diffArrays } from 'diff';

interface Codec {
  /** The byte-order mark, if the file has one. */
  mark: Uint8Array;
  decode(bytes: Uint8Array): string;
  /** Gives nothing for text that the encoding cannot hold. */
  encode(text: string): Uint8Array | undefined;
}

/**
 * The bytes of an edited file, in the encoding of the original. `text` has `\n` line ends: a line that was
 * there before gets its own ending back, and a new line gets the file's usual one.
 */
export function encodeLike(original: Uint8Array | undefined, text: string): Uint8Array {
  if (!original) return Buffer.from(text);
  const codec = codecOf(original);
  const restored = withLineEnds(codec.decode(original.subarray(codec.mark.length)), text);
  const bytes = codec.encode(restored);
  return bytes ? Buffer.concat([codec.mark, bytes]) : Buffer.from(restored);
}

function codecOf(bytes: Uint8Array): Codec {
  const starts = (...mark: number[]): boolean => mark.every((byte, index) => bytes[index] === byte);
  const codec = (name: string, marked: number, encode: Codec['encode']): Codec => {
    const decoder = new TextDecoder(name, { ignoreBOM: true });
    return { mark: bytes.subarray(0, marked), decode: (part) => decoder.decode(part), encode };
  };
  if (starts(0xff, 0xfe)) return codec('utf-16le', 2, (text) => Buffer.from(text, 'utf16le'));
  if (starts(0xfe, 0xff)) return codec('utf-16be', 2, (text) => Buffer.from(text, 'utf16le').swap16());
  if (!isUtf8(bytes)) return codec('windows-1252', 0, toWindows1252);
  return codec('utf-8', starts(0xef, 0xbb, 0xbf) ? 3 : 0, (text) => Buffer.from(text));
}

function toWindows1252(text: string): Uint8Array | undefined {
  const alphabet = new TextDecoder('windows-1252').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const bytes = [...text].map((character) => alphabet.indexOf(character));
  return bytes.includes(-1) ? undefined : Uint8Array.from(bytes);
}

function withLineEnds(original: string, text: string): string {
  if (!original.includes('\r')) return text;
  const ends = original.match(/\r\n|\r|\n/g) ?? [];
  const [usual = '\n'] = [...Map.groupBy(ends, (end) => end).values()].sort((a, b) => b.length - a.length)[0] ?? [];
  if (ends.every((end) => end === usual)) return text.replaceAll('\n', usual);
  const lines = text.split('\n');
  const chosen: string[] = [];
  let old = 0;
  for (const { added, removed, count } of diffArrays(original.split(/\r\n|\r|\n/), lines)) {
    for (let step = 0; step < count && !removed; step++) chosen.push((added ? usual : ends[old + step]) ?? usual);
    if (!added) old += count;
  }
  return lines.map((line, index) => (index < lines.length - 1 ? line + chosen[index] : line)).join('');
}
