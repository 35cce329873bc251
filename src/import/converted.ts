import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { rewriteAddresses } from '../change/edit/addresses.ts';
import { decodeText } from '../load/decode.ts';
import { parseFile } from '../markdown/file.ts';
import { type Diagnostic, FILE_START, FingerpostError } from '../model/diagnostic.ts';
import type { Account } from './account.ts';

/** A content folder made from another format, not yet written. */
export interface Converted {
  files: Map<string, string | Uint8Array>;
  /** What could not be carried over as it was. */
  notes: string[];
  /** Faults of the source, with paths from it. With any, nothing is written. */
  errors: Diagnostic[];
  accounts: Account[];
}

export interface Imported {
  /** False when the source, or what was made of it, has errors. */
  sound: boolean;
  text: string;
}

export function addError({ errors }: Converted, file: string, message: string, hint: string): void {
  errors.push({ rule: 'import', severity: 'error', file, ...FILE_START, message, hint });
}

/** A file of the source as text. Bytes that are not text are an error, and another encoding than UTF-8 is a note. */
export function readSourceText(file: string, { errors, notes }: Converted): string | undefined {
  try {
    const { text, problems } = decodeText(resolve(file), readFileSync(file));
    if (text === undefined) errors.push(...problems);
    else notes.push(...problems.map(({ message }) => `${file}: ${message}`));
    return text;
  } catch (error) {
    throw new FingerpostError(`${file} cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** Gives each link the address that `urlFor` returns for it, with its anchor kept. */
export function rewriteLinks(text: string, urlFor: (address: string) => string | undefined): string {
  return rewriteAddresses(parseFile('page.md', text), text, (written) => {
    const [, address = '', anchor = ''] = /^([^#]*)(.*)$/s.exec(written) ?? [];
    const url = address === '' ? undefined : urlFor(address);
    return url === undefined || url === address ? undefined : url + anchor.replaceAll(' ', '%20');
  });
}

/** A name that is safe as one part of a path anywhere, and is not one that Fingerpost reads specially. */
export function safeName(name: string): string {
  const safe = name
    .normalize('NFC')
    .replace(/[\p{Cc}\p{Cs}/\\<>:"|?*]+/gu, '-')
    .slice(0, 60)
    .replace(/^[._\s-]+|[.\s-]+$/g, '')
    .toWellFormed();
  return /^(index|readme|node_modules|llms\.txt|(sitemap|robots)\.\w+)?$|\.(md|mdx|markdown|html)$/i.test(safe)
    ? `${safe.replaceAll('.', '-')}-page`.replace(/^-/, '')
    : safe;
}
