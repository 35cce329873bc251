/** Repeats a piece up to a size. */
function fill(bytes: number, piece: (index: number) => string): string {
  let text = '';
  for (let index = 0; text.length < bytes; index++) text += piece(index);
  return text;
}

export interface Shape {
  /** The larger of the two sizes that are tried. */
  kilobytes: number;
  write(bytes: number): string;
}

const repeated = (kilobytes: number, piece: (index: number) => string, before = '', after = ''): Shape => ({
  kilobytes,
  write: (bytes) => before + fill(bytes, piece) + after,
});

const DEEP_LIST = Array.from({ length: 90 }, (_, level) => `${'  '.repeat(level)}- item\n`).join('');

/** Markdown that is within the limits, and that has made parsers take quadratic time or worse. */
export const SHAPES: Record<string, Shape> = {
  'One line of words': repeated(5120, (index) => `word${index % 5000} `),
  'One word': repeated(5120, () => 'abcdefgh'),
  'One run of spaces': repeated(1024, () => ' ', 'Start', 'end'),
  'Quotes 190 deep': repeated(256, () => `${'> '.repeat(190)}text\n\n`),
  'Lists 90 deep': repeated(1024, () => `${DEEP_LIST}\n`),
  'Open brackets': repeated(256, () => '['),
  'Brackets inside one another': {
    kilobytes: 256,
    write: (bytes) => `${'['.repeat(bytes / 2)}a${']'.repeat(bytes / 2)}`,
  },
  'Unclosed links': repeated(256, () => '[a]('),
  'Unclosed emphasis': repeated(256, () => '*a _b '),
  'Unclosed tags and comments': repeated(256, () => '<a <!-- ', 'Text '),
  'Unclosed template tags': repeated(256, () => '{{ {% '),
  'Runs of backticks': repeated(256, (index) => `a${'`'.repeat(index + 1)}`),
  'Equal headings': repeated(256, () => '## Same\n\nText.\n\n'),
  'Broken links': repeated(256, (index) => `[a](missing-${index}.md)\n`),
  'Link definitions': repeated(256, (index) => `[r${index}]\n\n[r${index}]: https://example.com/${index}\n\n`),
  'Rows of a table': repeated(256, (index) => `| ${index} | b |\n`, '| A | B |\n|---|---|\n'),
  'One line of code': repeated(256, () => 'f("a", /b/, ', '```js\n', '\n```\n'),
};
