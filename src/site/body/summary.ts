import { findMarks } from '../../corpus/marks.ts';
import { sourceHash } from '../../markdown/file.ts';
import type { MapNode } from '../../model/corpus.ts';
import type { Body, BodyContext } from './render.ts';

/** What a build needs to know of every body, also of one that it does not draw again. */
export interface BodySummary extends Pick<Body, 'assets' | 'libraries' | 'hrefs'> {
  /** Changes whenever the HTML does. */
  mark: string;
}

/** From the last build, if the page is the same and its links lead where they did. */
export function summariseBody(
  node: MapNode,
  render: () => Body,
  { corpus, hrefOf }: Omit<BodyContext, 'wording'>,
  codeMark: () => string,
): BodySummary {
  // A tree that is kept, and code, can depend on other files.
  const shelf = node.file?.tree || node.file?.code.length ? undefined : corpus.shelves?.<BodySummary>('bodies');
  const key = shelf ? codeMark() + findMarks(corpus).node(node) : '';
  const known = shelf?.get(key);
  if (known?.hrefs.every(([url, href]) => hrefOf(corpus.targetOf(node, url)) === href)) return known;
  const { html, assets, libraries, hrefs } = render();
  const summary = { mark: sourceHash(`${libraries} ${html}`), assets, libraries, hrefs };
  shelf?.set(key, summary);
  return summary;
}
