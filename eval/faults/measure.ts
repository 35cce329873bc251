import { RULE_GROUPS } from '../../src/check/registry.ts';
import type { Finding } from '../../src/check/rule.ts';
import { parseCorpus } from '../../src/corpus/corpus.ts';
import { parseFile } from '../../src/markdown/file.ts';
import type { Corpus } from '../../src/model/corpus.ts';
import type { ParsedFile } from '../../src/model/parsed-file.ts';
import type { Sources } from '../../src/model/sources.ts';
import type { Random } from '../random.ts';
import { FAULT_KINDS, type Fault, type FaultKind, listFaults, textsWith } from './plant.ts';

export const TARGETS = { caught: 0.8, falseAlarms: 1 / 20 };

/** Route tests are left out: the lines must be judged by the text alone, as in a map that has no tests. */
const TRUTH_RULES = (RULE_GROUPS.Truth ?? []).filter(({ name }) => name !== 'route-test');

export type Alarm = Finding & { rule: string };

export interface Measurement {
  documents: number;
  /** Every finding of a truth rule on the map as it is, waived or not. Each is counted as false. */
  falseAlarms: Alarm[];
  kinds: Record<FaultKind, { planted: number; caught: number; missed: string[] }>;
}

export interface MeasureOptions {
  random: Random;
  /** The most faults of each kind to plant, drawn at random. */
  sample: number;
}

/** Plants one fault at a time in the source, reads the map again, and asks whether the truth rules notice. */
export async function measureFaults(sources: Sources, { random, sample }: MeasureOptions): Promise<Measurement> {
  const parsed = new Map<string, ParsedFile>();
  const parse = (path: string, text: string): ParsedFile => {
    if (text !== sources.texts.get(path)) return parseFile(path, text);
    if (!parsed.has(path)) parsed.set(path, parseFile(path, text));
    return parsed.get(path) as ParsedFile;
  };
  const clean = parseCorpus(sources, { parse });
  const falseAlarms = await findAlarms(clean);
  const faults = random.shuffled(listFaults(clean, random));
  const kinds = {} as Measurement['kinds'];
  for (const kind of FAULT_KINDS) {
    const planted = faults.filter((fault) => fault.kind === kind).slice(0, sample);
    const missed: string[] = [];
    for (const fault of planted) {
      const alarms = await findAlarms(parseCorpus({ ...sources, texts: textsWith(clean, fault) }, { parse }));
      if (!isCaught(fault, alarms, falseAlarms)) missed.push(fault.what);
    }
    kinds[kind] = { planted: planted.length, caught: planted.length - missed.length, missed };
  }
  return { documents: [...clean.nodes.values()].filter(({ kind }) => kind === 'document').length, falseAlarms, kinds };
}

async function findAlarms(corpus: Corpus): Promise<Alarm[]> {
  const alarms: Alarm[] = [];
  for (const { name, check } of TRUTH_RULES) {
    for (const finding of (await check?.(corpus)) ?? []) alarms.push({ ...finding, rule: name });
  }
  return alarms;
}

/** Caught means a warning, on a file that was changed, which the clean map does not have. */
function isCaught({ lines }: Fault, alarms: Alarm[], before: Alarm[]): boolean {
  return alarms.some(
    ({ file, message }) =>
      lines.some(([node]) => node.file?.path === file) &&
      !before.some((old) => old.file === file && old.message === message),
  );
}
