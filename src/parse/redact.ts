import type { Target } from '../model/corpus.ts';
import type { ParsedFile, SourceLink } from '../model/parsed-file.ts';

const STAND_IN = '(a page that is not available here)';

/**
 * Removes links whose own text names a page that the audience may not see. It edits the source and reads it again,
 * so that the name is gone from everything made of the page: text, drafted line, search indexes and site.
 */
export function redactLinks(
  file: ParsedFile,
  text: string,
  targetOf: (link: SourceLink) => Target,
  parse: (path: string, text: string) => ParsedFile,
): ParsedFile {
  const secret = file.links.filter((link) => {
    const target = targetOf(link);
    return target.kind === 'withheld' && target.secret;
  });
  if (secret.length === 0) return file;
  let [body, done] = ['', 0];
  for (const { range } of secret) {
    if (range[0] >= done) body += file.body.slice(done, range[0]) + STAND_IN;
    done = Math.max(done, range[1]);
  }
  const frontMatter = text.slice(0, text.length - file.body.length);
  return { ...parse(file.path, frontMatter + body + file.body.slice(done)), hash: file.hash };
}
