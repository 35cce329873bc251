import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import { type Diagnostic, FILE_START, type Severity } from '../model/diagnostic.ts';

export interface Decoded {
  /** Absent when the bytes are not text. */
  text?: string;
  problems: Diagnostic[];
}

/** A byte-order mark and valid UTF-8 speak for themselves. Other bytes are in the `stated` encoding, or are detected. */
export function findEncoding(bytes: Uint8Array, stated?: string): { name: string; detected?: true } {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { name: 'UTF-16LE' };
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return { name: 'UTF-16BE' };
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return { name: 'UTF-8' };
  if (bytes.includes(0)) return { name: stated ?? 'UTF-8' };
  if (isUtf8(bytes)) return { name: 'UTF-8' };
  if (stated) return { name: stated };
  // Bytes that pass for UTF-8 at all are UTF-8 with a fault, which any other reading would garble throughout.
  const names = analyse(bytes).map(({ name }) => name);
  return { name: names.includes('UTF-8') ? 'UTF-8' : (names[0] ?? 'UTF-8'), detected: true };
}

/** Bytes to text with `\n` line ends and no byte-order mark, so that every later step sees one spelling. */
export function decodeText(path: string, bytes: Uint8Array, stated?: string): Decoded {
  const problem = (severity: Severity, message: string): Diagnostic[] => {
    const line = tidy(new TextDecoder().decode(bytes)).split('\ufffd', 1)[0]?.split('\n').length ?? 1;
    const hint = 'Save the file as UTF-8, or name its encoding with `encoding` in fingerpost.yaml.';
    return [{ ...FILE_START, rule: 'encoding', severity, file: path, line: isUtf8(bytes) ? 1 : line, message, hint }];
  };
  const { name, detected } = findEncoding(bytes, stated);
  try {
    const decoder = new TextDecoder(name, { fatal: true });
    const text = tidy(decoder.decode(bytes));
    if (text.includes('\0'))
      return { problems: problem('error', 'The file is binary, UTF-32, or UTF-16 with no byte-order mark.') };
    if (!detected) return { text, problems: [] };
    const used = decoder.encoding.toUpperCase().replace('WINDOWS', 'Windows');
    return { text, problems: problem('warning', `The file is not UTF-8. It was read as ${used}.`) };
  } catch {
    return { problems: problem('error', `The file is not valid ${name}: it is binary, damaged, or mixes encodings.`) };
  }
}

function tidy(text: string): string {
  return text.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');
}
