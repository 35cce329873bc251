import type { Miss } from '../score/summary.ts';
import type { Report } from './report.ts';
import { count, describeMiss, type Grid, headline, makeGrids, writeNotes } from './tables.ts';

/** For a terminal. Each arm lists its first `misses` misses, the worst first. */
export function reportText(report: Report, misses: number): string {
  const missed = Object.entries(report.arms).map(([name, arm]) => missesText(name, arm.misses, misses));
  const blocks = [
    `${report.map.title}: ${headline(report)}`,
    ...makeGrids(report).map(gridText),
    writeNotes(report).join('\n'),
  ];
  // Questions and answers are other people's text, and must not steer the terminal.
  return `${[...blocks, ...missed].filter(Boolean).join('\n\n')}\n`.replace(/[^\P{Cc}\n]/gu, ' ');
}

export function gridText({ title, note, head, rows }: Grid): string {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]): string =>
    row.map((cell, column) => cell[column === 0 ? 'padEnd' : 'padStart'](widths[column] ?? 0)).join('   ');
  return [note ? `${title}. ${note}` : title, ...[head, ...rows].map((row) => `  ${line(row)}`)].join('\n');
}

function missesText(name: string, misses: Miss[], shown: number): string {
  if (misses.length === 0 || shown === 0) return '';
  const worst = misses.toSorted((a, b) => (b.rank ?? 99) - (a.rank ?? 99)).slice(0, shown);
  const lines = worst.flatMap((miss) => [
    `  ${miss.id}: ${miss.question.replace(/\s+/g, ' ')}`,
    `    ${describeMiss(miss)}`,
    `    got ${miss.got.slice(0, 3).join(', ') || 'nothing'}`,
  ]);
  const rest = misses.length > shown ? `. Here are the worst ${shown}; --misses, --json or --out gives more` : '';
  return [`${name} has ${count(misses.length, 'miss', 'misses')}${rest}:`, ...lines].join('\n');
}
