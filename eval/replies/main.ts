// Measures the first reply of a walk: its size, and whether it holds the answer.
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { walkerOf } from '../../src/query/walk/walker.ts';
import { splitWords } from '../../src/text/words.ts';
import { median } from '../bench/harness/figures.ts';
import { nameSet, openSet } from '../corpus.ts';

const program = new Command('npm run eval:replies --')
  .description('measure the size of first replies, and how many hold the answer')
  .argument(
    '<sets...>',
    'each DOCS=QUESTIONS, where each line of QUESTIONS has words of its answering sentence as "answer"',
  )
  .option('--verbose', 'print each reply that has the right page first and lacks the answer')
  .parse();

const flatten = (text: string): string => splitWords(text.replace(/\]\([^()\s]*\)/g, ']')).join(' ');

console.log(
  '| Set | Median bytes | Of a `match` | Right page first | Of those, the reply holds the answer |\n|---|---|---|---|---|',
);
for (const name of program.args) {
  const { map, questions } = await openSet(name);
  const lines = readFileSync(name.split('=')[1] ?? '', 'utf8').split('\n');
  let found: string[] = [];
  const walker = walkerOf(map, {
    record: ([record]) => {
      found = record?.found ?? [];
    },
  });
  const trials: { bytes: number; isMatch: boolean; isFirst: boolean; isHeld: boolean }[] = [];
  for (const { question, gold, facts, line } of questions) {
    const { answer } = JSON.parse(lines[line - 1] ?? '') as { answer: string };
    const { text } = await walker.start({ question, facts });
    const [isFirst, isHeld] = [gold.includes(found[0] ?? ''), flatten(text).includes(flatten(answer))];
    trials.push({ bytes: Buffer.byteLength(text), isMatch: text.includes('Shortlist, match'), isFirst, isHeld });
    if (program.opts().verbose && isFirst && !isHeld) console.error(`${question}\nWanted: ${answer}\n${text}\n`);
  }
  const first = trials.filter(({ isFirst }) => isFirst);
  const cells = [
    nameSet(name),
    ...[trials, trials.filter(({ isMatch }) => isMatch)].map((some) =>
      median(some.map(({ bytes }) => bytes)).toFixed(0),
    ),
    `${first.length} of ${trials.length}`,
    `${first.filter(({ isHeld }) => isHeld).length} of ${first.length}`,
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
