import type { DialectName } from '../../../model/syntax.ts';
import type { Lookup } from '../lookup.ts';
import type { Outline } from '../outline.ts';
import { readDocusaurus } from './docusaurus.ts';
import { readMintlify } from './mintlify.ts';
import { readMkdocs } from './mkdocs.ts';
import type { Reader } from './reader.ts';
import { readStarlight } from './starlight.ts';
import { readGitbook, readMdbook } from './summary.ts';
import { readVitepress } from './vitepress.ts';

const READERS: Partial<Record<DialectName, Reader>> = {
  docusaurus: readDocusaurus,
  gitbook: readGitbook,
  mdbook: readMdbook,
  mintlify: readMintlify,
  mkdocs: readMkdocs,
  starlight: readStarlight,
  vitepress: readVitepress,
};

/** The navigation that the authors state for their generator, if they do. */
export function readOutline(lookup: Lookup): Outline[] | undefined {
  const { generator, syntax } = lookup.sources;
  if (!generator) return undefined;
  const { root = '', docs = '' } = syntax ?? {};
  const outline = READERS[generator.name]?.({ lookup, generator, file: generator.configFile ?? '', root, docs });
  return outline?.length ? outline : undefined;
}
