import type { Example, Rule } from './rule.ts';

/** A page for a rule's example: lines of front matter, then a body. */
export function page(frontMatter: string | string[], body = ''): string {
  return `---\n${[frontMatter].flat().join('\n')}\n---\n${body && `${body}\n`}`;
}

/** A rule's bad example with the mending files laid over it. */
export function mended({ bad, good }: Rule): Example {
  const files = Object.entries({ ...bad, ...good });
  return Object.fromEntries(files.flatMap(([path, file]) => (file === null ? [] : [[path, file]])));
}
