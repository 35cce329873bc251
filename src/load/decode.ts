import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { type Diagnostic, FILE_START, type Severity } from '../model/diagnostic.ts';

export interface Decoded {
  /** Absent when the bytes are not text. */
  text?: string;
  problems: Diagnostic[];
}

/** Unicode speaks for itself. Other bytes are in the `stated` encoding, or else in the detected one. */
export function findEncoding(bytes: Uint8Array, stated?: string): { name: string; detected?: true } {
  const name = (!isUtf8(bytes) && detect(bytes)) || 'UTF-8';
  if (/^UTF-(8|16)/.test(name)) return { name };
  return stated ? { name: stated } : { name, detected: true };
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
