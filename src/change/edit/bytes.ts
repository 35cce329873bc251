import { diffArrays } from 'diff';
import iconv from 'iconv-lite';
import { decodeText, findEncoding } from '../../load/decode.ts';

/**
 * The bytes of an edited file, in the encoding of the original, or in UTF-8 where they would not be read back as this
 * text. `text` has `\n` line ends: a line that was there before gets its own ending back, and a new line gets the
 * file's usual one. `stated` is the encoding in the settings.
 */
export function encodeLike(original: Uint8Array | undefined, text: string, stated?: string): Uint8Array {
  if (!original) return Buffer.from(text);
  const decoder = new TextDecoder(findEncoding(original, stated).name, { ignoreBOM: true });
  const before = decoder.decode(original);
  const restored = (before.startsWith('\ufeff') ? '\ufeff' : '') + withLineEnds(before.replace(/^\ufeff/, ''), text);
  const bytes = iconv.encodingExists(decoder.encoding) && iconv.encode(restored, decoder.encoding);
  return bytes && decodeText('', bytes, stated).text === text ? bytes : Buffer.from(restored);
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
