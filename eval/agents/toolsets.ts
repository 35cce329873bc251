import { INSTRUCTIONS, listAreas, withAreas } from '../../mcp/instructions.ts';
import { TOOLS } from '../../mcp/tools/index.ts';
import { searchTool } from '../../mcp/tools/search.ts';
import { startTool } from '../../mcp/tools/start.ts';
import type { Tool } from '../../mcp/tools/tool.ts';
import { describePeriod } from '../../src/model/period.ts';
import { SHORTLIST_LENGTH } from '../../src/query/router/result.ts';
import { dayArgument, textArgument } from '../../src/query/walk/arguments.ts';
import type { Walker } from '../../src/query/walk/walker.ts';
import { splitPassages } from '../arms/dense.ts';
import type { Hit, Retriever } from '../arms/documents.ts';
import { inForceOn } from '../arms/retrieve.ts';

/** What the server offers in one arm. Without `instructions`, it gives its own. */
export interface Toolset {
  tools: Tool[];
  instructions?: string;
}

export const WHOLE_SERVER: Toolset = { tools: TOOLS };

const ADVICE_TO_SEARCH = /, and map_search [^,.]*/;

/** The server with the router taken out, so that the model has only the lines to go by. */
export async function withoutShortlist(walker: Walker): Promise<Toolset> {
  const { question: _, ...properties } = startTool.properties;
  const start: Tool = {
    ...startTool,
    description: 'Call this first. Returns a walk handle and the top of the map.',
    properties,
    run: async ({ question: _, ...args }, walker) => {
      const reply = await startTool.run(args, walker);
      return { ...reply, text: reply.text.replace(ADVICE_TO_SEARCH, '') };
    },
  };
  const kept = INSTRUCTIONS.split('\n').filter((line) => !line.includes(searchTool.name));
  const instructions = kept.map((line) =>
    line.includes(startTool.name)
      ? '1. Call map_start. Open areas with map_table, and read documents with map_read.'
      : line,
  );
  return {
    tools: TOOLS.flatMap((tool) => (tool === startTool ? start : tool === searchTool ? [] : tool)),
    instructions: withAreas(instructions.join('\n'), await listAreas(walker.mounts)),
  };
}

const PASSAGES_SHOWN = 2;

/** The rival to a walk: one tool, called as often as the model likes, whose results carry their text and dates. */
export function searchOnly(retriever: Retriever, termsOf: (text: string) => string[]): Toolset {
  const search: Tool = {
    name: 'search',
    description: `Searches the documents, and returns the best ${SHORTLIST_LENGTH} with their ids and text.`,
    properties: {
      query: { type: 'string' },
      as_of: { type: 'string', description: 'Only documents in force on this date, YYYY-MM-DD' },
    },
    required: ['query'],
    run: async (args) => {
      const query = textArgument(args, 'query');
      if (!query) return { text: 'Give a query.', refused: true };
      const hits = await retriever.search(query, inForceOn(dayArgument(args, 'as_of')));
      const texts = hits.slice(0, SHORTLIST_LENGTH).map((hit) => hitText(hit, new Set(termsOf(query)), termsOf));
      return { text: texts.join('\n\n') || 'Nothing was found.' };
    },
  };
  const instructions =
    'This server searches a set of documents. Search as often as you need: a result may give a code, a term or a date ' +
    'to search for next. Try other words before you say that the documents hold no answer.';
  return { tools: [search], instructions };
}

function hitText({ document, passage }: Hit, asked: Set<string>, termsOf: (text: string) => string[]): string {
  const passages = splitPassages(document);
  const overlap = (text: string): number =>
    text === passage ? Infinity : [...new Set(termsOf(text))].filter((term) => asked.has(term)).length;
  const best = passages.toSorted((a, b) => overlap(b) - overlap(a)).slice(0, PASSAGES_SHOWN);
  const period = document.period ? ` (${describePeriod(document.period)})` : '';
  const cut = passages.length > best.length ? [`(${best.length} of its ${passages.length} passages)`] : [];
  return [`id: ${document.id}${period}`, ...passages.filter((text) => best.includes(text)), ...cut].join('\n');
}
