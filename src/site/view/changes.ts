import { diffArrays } from 'diff';
import { pageTree } from '../../markdown/file.ts';
import type { MapNode } from '../../model/corpus.ts';
import { childrenOf, isBlock, plainText, walk } from '../../model/tree.ts';
import { oneLine } from '../../text/one-line.ts';

export interface Run {
  kind: 'same' | 'added' | 'removed';
  text: string;
}

/** Paragraphs, each as runs of words. An empty one stands for unchanged paragraphs that are left out. */
export type Changes = Run[][] | 'rewritten' | 'unchanged';

/** Bounds the work by edits, not by time, so that every build gives the same page. */
const MOST_EDITS = 1500;
const LEAST_SHARED = 0.4;

/** What a revision changed in the words of its predecessor. */
export function diffRevisions(before: MapNode, after: MapNode): Changes {
  const blocks = diffArrays(splitParagraphs(before), splitParagraphs(after), { maxEditLength: MOST_EDITS });
  if (!blocks) return 'rewritten';
  if (blocks.every(({ added, removed }) => !added && !removed)) return 'unchanged';
  const paragraphs: Run[][] = [];
  for (let index = 0; index < blocks.length; index++) {
    const { value, added, removed } = blocks[index] as (typeof blocks)[number];
    const next = blocks[index + 1];
    if (removed && next?.added) {
      // Where as many paragraphs came as went, each is the new form of one.
      const paired = value.length === next.value.length;
      const [olds, news] = paired ? [value, next.value] : [[value.join('\n')], [next.value.join('\n')]];
      for (const [place, old] of olds.entries()) {
        const runs = wordChanges(old, news[place] ?? '');
        if (!runs) return 'rewritten';
        paragraphs.push(runs);
      }
      index++;
    } else if (added || removed) paragraphs.push([{ kind: added ? 'added' : 'removed', text: value.join('\n') }]);
    else if (value.length > 2) paragraphs.push(same(value[0]), [], same(value.at(-1)));
    else paragraphs.push(...value.map(same));
  }
  return paragraphs;
}

function same(text = ''): Run[] {
  return [{ kind: 'same', text }];
}

function splitParagraphs({ file }: MapNode): string[] {
  const paragraphs: string[] = [];
  walk(file ? pageTree(file).children : [], (node) => {
    if (node.type === 'tableRow') paragraphs.push(node.children.map(plainText).join(' '));
    else if (node.type === 'code') paragraphs.push(...node.value.split('\n'));
    else if (node.type === 'table' || childrenOf(node).some(isBlock)) return true;
    else paragraphs.push(plainText(node));
    return false;
  });
  return paragraphs.map(oneLine).filter(Boolean);
}

function wordChanges(before: string, after: string): Run[] | undefined {
  const splitForDiff = (text: string): string[] => text.match(/[\u2e80-\u9fff]|[^\s\u2e80-\u9fff]+\s*|\s+/g) ?? [];
  const parts = diffArrays(splitForDiff(before), splitForDiff(after), { maxEditLength: MOST_EDITS });
  if (!parts) return undefined;
  const runs = parts.map(
    ({ value, added, removed }): Run => ({
      kind: added ? 'added' : removed ? 'removed' : 'same',
      text: value.join(''),
    }),
  );
  const shared = runs.reduce((sum, { kind, text }) => sum + (kind === 'same' ? text.length : 0), 0);
  if (shared >= LEAST_SHARED * Math.max(before.length, after.length)) return runs;
  // Texts that share only small words read better whole than shredded.
  return [
    { kind: 'removed', text: `${before}\n` },
    { kind: 'added', text: after },
  ];
}
