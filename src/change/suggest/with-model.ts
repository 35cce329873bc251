import type { Progress } from '../../build/prepare.ts';
import type { Corpus, MapNode } from '../../model/corpus.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import { isMapping, parseJsonOrNothing } from '../../model/json.ts';
import { oneLine } from '../../text/one-line.ts';
import type { OpenedModel } from '../open-model.ts';
import { isLine, type Journal, type Line } from './journal.ts';
import { describeForModel, writeInstructions, writePrompt } from './prompt.ts';

const ROWS_A_CALL = 10;
const TIMEOUT_MS = 5 * 60_000;

/** Has a model write lines, table by table from the top. A row that it fails twice is left out. */
export async function draftWithModel(
  corpus: Corpus,
  nodes: MapNode[],
  opened: OpenedModel,
  journal: Journal,
  progress?: Progress,
): Promise<Map<string, Line>> {
  const lines = new Map<string, Line>();
  for (const node of nodes) {
    const line = journal.get(describeForModel(corpus, node));
    if (line) lines.set(node.id, line);
  }
  const ask = async (wanted: MapNode[]): Promise<void> => {
    progress?.(`Writing lines with ${opened.name}: ${lines.size} of ${nodes.length}`);
    const request = {
      model: opened.model,
      system: writeInstructions(corpus),
      prompt: writePrompt(corpus, wanted, lines),
    };
    const { text } = await opened.ai
      .generateText({ ...request, maxOutputTokens: 4000, abortSignal: AbortSignal.timeout(TIMEOUT_MS) })
      .catch((error: Error) => {
        throw new FingerpostError(
          `The model did not answer: ${error.message}\n${lines.size} of ${nodes.length} lines are saved. Run the same command again to go on.`,
        );
      });
    const reply = objectIn(text);
    for (const node of wanted) {
      const given = reply[node.id];
      if (!isLine(given)) continue;
      const line = Array.isArray(given) ? given.map(oneLine) : oneLine(given);
      if ([line].flat().join('; ').length > corpus.settings[node.kind === 'area' ? 'max_area_line' : 'max_line'])
        continue;
      lines.set(node.id, line);
      journal.add(describeForModel(corpus, node), line);
    }
  };
  // Rows for different audiences are asked about apart, so that no line can borrow from a page that its readers may not see.
  for (const table of Map.groupBy(nodes, ({ parent, audience }) => `${parent}\n${audience}`).values()) {
    const open = table.filter(({ id }) => !lines.has(id));
    for (let start = 0; start < open.length; start += ROWS_A_CALL) {
      const batch = open.slice(start, start + ROWS_A_CALL);
      await ask(batch);
      const missed = batch.filter(({ id }) => !lines.has(id));
      if (missed.length > 0) await ask(missed);
    }
  }
  return lines;
}

/** Models wrap JSON in fences, thoughts and pleasantries. */
function objectIn(text: string): Record<string, unknown> {
  const said = text.replace(/<think>.*?<\/think>/gs, '');
  const value = parseJsonOrNothing(said.slice(said.indexOf('{'), said.lastIndexOf('}') + 1));
  return isMapping(value) ? value : {};
}
