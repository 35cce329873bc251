import { type Diagnostic, FILE_START, type Severity } from '../model/diagnostic.ts';

export interface Decoded {
  /** Absent when the bytes are not text in an encoding that can be told for sure. */
  text?: string;
  problems: Diagnostic[];
}

/** Bytes to text with `\n` line ends and no byte-order mark, so that every later step sees one spelling. */
export function decodeText(path: string, bytes: Uint8Array): Decoded {
  const problem = (severity: Severity, message: string, line = 1): Diagnostic[] => [
    { ...FILE_START, rule: 'encoding', severity, file: path, line, message, hint: 'Save the file as UTF-8.' },
  ];
  const encoding = markedEncoding(bytes);
  if (encoding === 'utf-8' && bytes.includes(0)) {
    return { problems: problem('error', 'The file is binary, or UTF-16 with no byte-order mark.') };
  }
  const text = strictly(encoding, bytes);
  if (text?.includes('\0')) return { problems: problem('error', 'The file is binary, or UTF-32.') };
  if (text !== undefined) return { text: withPlainLineEnds(text), problems: [] };
  if (encoding !== 'utf-8') return { problems: problem('error', 'The file starts as UTF-16, but is cut or damaged.') };

  const lossy = withPlainLineEnds(new TextDecoder().decode(bytes));
  const line = lossy.slice(0, lossy.indexOf('\ufffd')).split('\n').length;
  const western = withPlainLineEnds(new TextDecoder('windows-1252').decode(bytes));
  if (looksWestern(western, lossy)) {
    return { text: western, problems: problem('warning', 'The file is not UTF-8. It was read as Windows-1252.', line) };
  }
  const message =
    'The file is neither UTF-8 nor Windows-1252: it mixes encodings, or has one such as Shift JIS or GBK.';
  return { problems: problem('error', message, line) };
}

function markedEncoding(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

function strictly(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Western text has its accents singly or in short runs. Other scripts read this way give long ones. */
function looksWestern(western: string, lossy: string): boolean {
  const high = western.match(/\P{ASCII}/gu)?.length ?? 0;
  const validAsUtf8 = lossy.match(/[^\p{ASCII}\ufffd]/gu)?.length ?? 0;
  const inRuns = western.match(/\P{ASCII}{4,}/gu)?.join('').length ?? 0;
  return validAsUtf8 <= high / 20 && inRuns <= high / 4 && !/[\u0080-\u009f]/.test(western);
}

function withPlainLineEnds(text: string): string {
  return text.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');
}
