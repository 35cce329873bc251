import { type Command, InvalidArgumentError } from 'commander';
import type { Day } from '../src/model/day.ts';

/* The flags that `fingerpost eval` and `npm run eval` share. This file is loaded for --help, so it stays light. */

const ARM_NAMES = [
  'route',
  'route-lexical',
  'bm25',
  'bm25-dated',
  'dense',
  'hybrid',
  'rerank',
  'walk',
  'walk-flat',
  'walk-plain',
  'walk-plain-flat',
  'search',
  'search-hybrid',
] as const;

export type ArmName = (typeof ARM_NAMES)[number];

export const DEFAULTS = {
  seed: 1,
  reranker: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  maxTokens: 1_000_000,
  maxTurns: 16,
  maxReply: 4096,
  timeout: 300,
  misses: 10,
} as const;

export interface EvalOptions {
  arms?: ArmName[];
  /** The day on which a question with no date is asked. */
  asOf?: Day;
  hideDates?: boolean;
  sample?: number;
  seed?: number;
  embedder?: string;
  reranker?: string;
  model?: string;
  endpoint?: string;
  agent?: string;
  maxTokens?: number;
  maxDollars?: number;
  price?: [input: number, output: number];
  maxTurns?: number;
  maxReply?: number;
  timeout?: number;
  out?: string;
  json?: boolean;
  misses?: number;
}

export function addEvalOptions(command: Command): Command {
  return command
    .option('--arms <names>', `which to run, with commas between: ${ARM_NAMES.join(', ')}`, armsOption)
    .option('--out <dir>', 'write report.json and report.html there, and keep the journal from which a run resumes')
    .option('--json', 'print the report as JSON')
    .option('--misses <count>', `how many misses to print for each arm (default: ${DEFAULTS.misses})`, wholeOption(0))
    .option('--sample <count>', 'put only this many questions to rerank and to the arms with a model', wholeOption(1))
    .option('--seed <number>', `what chooses the sample (default: ${DEFAULTS.seed})`, wholeOption(0))
    .option('--embedder <model>', "for dense, hybrid and rerank: a hub model or a folder (default: the map's own)")
    .option('--reranker <model>', `a cross-encoder: a hub model or a folder (default: ${DEFAULTS.reranker})`)
    .option('--model <provider:name>', 'the model that walks or searches: anthropic:NAME or openai:NAME')
    .option('--endpoint <url>', "the base URL of the model's API")
    .option('--agent <command>', "in place of --model: an agent's command line, run once for each question")
    .option(
      '--max-tokens <count>',
      `stop when the run has used this many (default: ${DEFAULTS.maxTokens})`,
      wholeOption(1),
    )
    .option('--max-dollars <sum>', 'stop when the run has cost this much', sumOption)
    .option('--price <input,output>', 'dollars for a million tokens, for --max-dollars', priceOption)
    .option(
      '--max-turns <count>',
      `requests to the model for one question (default: ${DEFAULTS.maxTurns})`,
      wholeOption(1),
    )
    .option('--max-reply <tokens>', `for one reply of the model (default: ${DEFAULTS.maxReply})`, wholeOption(1))
    .option(
      '--timeout <seconds>',
      `for one request, or one run of --agent (default: ${DEFAULTS.timeout})`,
      wholeOption(1, 86_400),
    );
}

function armsOption(text: string, earlier: ArmName[] = []): ArmName[] {
  const names = text.split(',').map((name) => name.trim()) as ArmName[];
  const unknown = names.find((name) => !ARM_NAMES.includes(name));
  if (unknown === undefined) return [...new Set([...earlier, ...names])];
  throw new InvalidArgumentError(`There is no arm "${unknown}". The arms are ${ARM_NAMES.join(', ')}.`);
}

export function wholeOption(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < min)
      throw new InvalidArgumentError(`Give a whole number, ${min} or more.`);
    if (Number(text) > max) throw new InvalidArgumentError(`Give ${max} at most.`);
    return Number(text);
  };
}

function sumOption(text: string): number {
  if (/^(\d+(\.\d*)?|\.\d+)$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Give a sum in dollars, such as 2.50.');
}

function priceOption(text: string): [number, number] {
  const [input, output, ...rest] = text.split(',');
  if (input && output && rest.length === 0) return [sumOption(input), sumOption(output)];
  throw new InvalidArgumentError(
    'Give the dollars for a million input tokens and a million output tokens, such as 3,15.',
  );
}
