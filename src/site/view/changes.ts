import { diffArrays } from 'diff';
import type { Section } from '../../model/format.ts';
import { escapeHtml } from '../../text/escape-html.ts';
import { oneLine } from '../../text/one-line.ts';
import type { Wording } from '../labels/wording.ts';
import { listReadableLines } from './readable.ts';

export interface Run {
  kind: 'same' | 'added' | 'removed';
  text: string;
}

/** Paragraphs, each as runs of words. An empty one stands for unchanged paragraphs that are left out. */
export type Changes = Run[][] | 'rewritten' | 'unchanged';

/** Bounds the work by edits, not by time, so that every build gives the same page. */
const MOST_EDITS = 1500;
const LEAST_SHARED = 0.4;

/** A page's tree, in the Markdown that it is published as. */
export interface Text {
  id: string;
  sections: Pick<Section, 'heading' | 'text'>[];
}

const TAGS = { same: 'span', added: 'ins', removed: 'del' } as const;

export function changesHtml(before: Text, after: Text, wording: Wording): string {
  const changes = diffRevisions(before, after);
  if (typeof changes === 'string') return `<p>${wording.say(changes)}</p>`;
  const runHtml = ({ kind, text }: Run): string => `<${TAGS[kind]}>${escapeHtml(text)}</${TAGS[kind]}>`;
  return changes.map((runs) => `<p dir="auto">${runs.map(runHtml).join('') || '⋯'}</p>`).join('');
}

/** What one revision changed of another: its words, links, images, struck text and table cells. */
export function diffRevisions(before: Text, after: Text): Changes {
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

function splitParagraphs({ id, sections }: Text): string[] {
  // A link within each page is the same link.
  const lines = sections.flatMap(({ heading, text }) => [
    heading,
    ...listReadableLines(text.replaceAll(`id:${id}#`, '#'), true),
  ]);
  return lines.map(oneLine).filter(Boolean);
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
