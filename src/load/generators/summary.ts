import { posix } from 'node:path';
import type { Role } from '../../model/generator.ts';
import { keyOf } from '../../model/id.ts';
import { decodeAddress } from '../../model/paths.ts';
import type { ConfigFiles } from './config/files.ts';

const DESTINATION = /\](?:\(|: *)(?:<([^<>\n]+)>|((?:[^()\n"#]|\([^()\n]*\))+))/g;

/** A book's pages are the chapters that its table of contents lists, and `always`. With no such file, all are. */
export function classifyChapters(
  summary: string,
  files: ConfigFiles,
  always: string[] = [],
): (path: string) => Role | undefined {
  const text = files.text(summary);
  if (text === undefined) return () => undefined;
  const shown = text
    .split('<!--')
    .map((part, index) => (index === 0 ? part : part.slice(part.indexOf('-->') + 1)))
    .join('');
  const listed = Array.from(shown.matchAll(DESTINATION), ([, bracketed, plain = '']) => {
    const link = decodeAddress((bracketed ?? plain).trim().replace(/\\(?=\W|_)/g, ''));
    return files.join(posix.dirname(summary), link.replace(/\/$/, '/README.md'));
  });
  const chapters = new Set([...listed, ...always].map(keyOf));
  return (path) => (path === summary ? 'partial' : chapters.has(keyOf(path)) ? undefined : 'unlisted');
}
