import type { Row } from '../model/format.ts';
import { ROOT_ID, TOPICS_ID } from '../model/id.ts';
import { encodePath, MANIFEST_PATH, twinPath } from '../model/paths.ts';
import type { PublishedMap } from '../query/map.ts';
import { nodeText } from '../query/text/node.ts';
import { lines, paragraphs } from '../query/text/options.ts';
import { rowNotes } from '../query/text/row.ts';

/** `llms.txt` and every node's twin, rendered from the published map as any other reader would render it. */
export async function* renderTwins(map: PublishedMap): AsyncIterable<[path: string, text: string]> {
  yield ['llms.txt', llmsText(map)];
  const ids = [ROOT_ID, ...(map.manifest.topics ? [TOPICS_ID] : []), ...(await map.rows()).map(({ id }) => id)];
  for (const id of ids) yield [twinPath(id), await twinText(map, id)];
}

export async function twinText(map: PublishedMap, id: string): Promise<string> {
  return `${await nodeText(map, id, { twin: id })}\n`;
}

/** Hop 0 in the llms.txt format. Its links begin with `url`. */
export function llmsText({ manifest }: PublishedMap, url = manifest.url ?? ''): string {
  const { title, description, backbone, root, topics } = manifest;
  const link = (label: string, id: string): string =>
    `- [${label.replace(/[[\]\\<]/g, '\\$&')}](${url}${encodePath(twinPath(id))})`;
  const item = (row: Row): string => `${link(row.title, row.id)}: ${row.line} (\`${row.id}\`; ${rowNotes(row)})`;
  return `${paragraphs(
    `# ${title}`,
    `> ${description ?? root.line}`,
    'This is hop 0 of a routing map. Each line says when to go there. Open the one that fits, and follow its rows down to a document. ' +
      'Only this list can show that the map lacks an answer: a table further down speaks of its own area alone.',
    '## Areas',
    backbone.map(item).join('\n'),
    '## Optional',
    lines(
      `${link('About this map', ROOT_ID)}: Its introduction, and this list again.`,
      topics && `${link('Topics', TOPICS_ID)}: Concepts, and the pages that explain them.`,
      `- [The map as JSON](${url}${MANIFEST_PATH}): The same tables, for programs.`,
    ),
  )}\n`;
}
