import { expect } from 'vitest';
import { parseCorpus } from '../corpus/corpus.ts';
import type { Corpus, MapNode } from '../model/corpus.ts';
import { type Syntax, UNKNOWN_SYNTAX } from '../model/syntax.ts';
import { sectionsText } from '../query/text/sections.ts';
import { type Files, sourcesOf } from './fixtures.ts';
import { readBothWays } from './readings.ts';

export interface ReadPage {
  /** The agent's text. */
  text: string;
  node: MapNode;
  corpus: Corpus;
}

/** Reads `a/page.md`, or `.mdx`, among other files, and holds that the site says what its twin says. */
export function readPage(
  body: string,
  { mdx, files, ...syntax }: Partial<Syntax> & { mdx?: boolean; files?: Files } = {},
): ReadPage {
  const sources = sourcesOf({ [mdx ? 'a/page.mdx' : 'a/page.md']: body, 'a/other.md': '## Part', ...files });
  const corpus = parseCorpus({ ...sources, syntax: { ...UNKNOWN_SYNTAX, ...syntax } });
  const node = corpus.nodes.get('a/page') as MapNode;
  const { site, twin } = readBothWays(corpus, node);
  expect(twin).toEqual(site);
  return { text: sectionsText(node.sections), node, corpus };
}
