import type { ParsedFile } from '../model/parsed-file.ts';

/** A body is nearly always the end of its source, and is then stored as its length. */
type Stored = Omit<ParsedFile, 'body'> & { body: string | number };

/** Parsed files as they go between threads, and into the cache. */
export function pack(files: ParsedFile[], texts: Map<string, string>): string {
  return JSON.stringify(
    files.map(
      (file): Stored => (texts.get(file.path)?.endsWith(file.body) ? { ...file, body: file.body.length } : file),
    ),
  );
}

export function unpack(packed: string, texts: Map<string, string>): ParsedFile[] {
  return (JSON.parse(packed) as Stored[]).map((file) => {
    const text = texts.get(file.path) ?? '';
    return Object.assign(file, {
      body: typeof file.body === 'number' ? text.slice(text.length - file.body) : file.body,
    });
  });
}
