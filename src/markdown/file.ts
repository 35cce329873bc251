import { hash } from 'node:crypto';
import type { Root } from 'mdast';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { ParsedFile } from '../model/parsed-file.ts';
import { HASH_LENGTH } from '../model/paths.ts';
import { writeAgentText } from './agent-text.ts';
import type { Constants } from './components.ts';
import { parseFrontMatter } from './front-matter/read.ts';
import { Gatherer, oneLine } from './gatherer.ts';
import { NestingError } from './guards.ts';
import { blankSplitComments } from './html.ts';
import { parseBody } from './parse.ts';
import { stubLinkOf } from './stub.ts';
import { fillTemplate, HEADING_MARK } from './template.ts';
import { countTokens } from './tokens.ts';

/** The hash by which a map, and a change set, know a source. */
export function sourceHash(text: string): string {
  return hash('sha256', text).slice(0, HASH_LENGTH);
}

/** Reads one document. It never throws, and never runs the document's code. */
export function parseFile(path: string, text: string): ParsedFile {
  const format = /\.mdx$/i.test(path) ? 'mdx' : 'md';
  const { raw, ...front } = parseFrontMatter(path, text.replaceAll('\0', '\ufffd'));
  let body = front.body;
  let tree: Root = { type: 'root', children: [] };
  try {
    tree = parseBody(body, format);
    body = blankSplitComments(body, tree);
    if (body !== front.body) tree = parseBody(body, format);
  } catch (error) {
    const problem = syntaxProblem(path, error as Error, front.bodyLine);
    // A draft is in no output, so its unfinished body loses nothing.
    front.problems.push(front.meta.draft ? { ...problem, severity: 'warning' } : problem);
  }

  const gathered = new Gatherer(body, front.bodyLine, oneLine(front.meta.title ?? '') || undefined);
  const constants: Constants = new Map(
    Object.entries(raw).flatMap(([key, value]) =>
      typeof value === 'string' ? [[`frontmatter.${key}`, value.replaceAll('\0', '')]] : [],
    ),
  );
  const templates = writeAgentText(tree, gathered, constants).split(HEADING_MARK);
  const { links, anchors, code, title, titleHeading } = gathered;
  const sections = gathered.sections.map((section, index) => {
    const template = trimBlankLines(templates[index] ?? '');
    const tokens = countTokens(`${section.heading}\n${fillTemplate(template, links, (link) => links[link]?.url)}`);
    return { ...section, plain: section.plain.trim(), template, tokens };
  });
  const opening = gathered.paragraphs.filter(Boolean).join('\n').slice(0, 1000);
  const stubLink = stubLinkOf(sections, links, gathered.frame);
  return {
    ...front,
    path,
    hash: sourceHash(text),
    format,
    body,
    title,
    titleHeading,
    sections,
    anchors,
    links,
    stubLink,
    opening,
    code,
  };
}

/** Drops the empty lines, and the bare `>` of a quotation, that a heading leaves around it. */
function trimBlankLines(text: string): string {
  const first = text.search(/[^\s>]/);
  if (first < 0) return '';
  let last = text.length - 1;
  while (/[\s>]/.test(text[last] as string)) last--;
  const lineEnd = text.indexOf('\n', last);
  return text.slice(text.lastIndexOf('\n', first) + 1, lineEnd < 0 ? undefined : lineEnd).trimEnd();
}

function syntaxProblem(file: string, error: Error, bodyLine: number): Diagnostic {
  if (error instanceof NestingError || error instanceof RangeError) {
    const { line, message } = error instanceof NestingError ? error : new NestingError(1);
    const hint = 'Flatten them, or close those that are left open.';
    return { rule: 'limit', severity: 'error', file, line: bodyLine + line - 1, column: 1, message, hint };
  }
  const [, line = '1', column = '1', cause = error.message] =
    /^(\d+):(\d+): (.*?)(?: \([\w-]+:[a-z-]+\))?$/s.exec(error.message) ?? [];
  const place = { severity: 'error', file, line: bodyLine + Number(line) - 1, column: Number(column) } as const;
  const hint =
    'In .mdx, `<` and `{` start code. Close the tag, write `\\<` or `\\{` for the character, or rename the file to .md.';
  return {
    ...place,
    rule: 'mdx',
    message: `This is not valid MDX. ${cause.replace(/ \(\d+:\d+[-:\d]*\)/, '')}.`,
    hint,
  };
}
