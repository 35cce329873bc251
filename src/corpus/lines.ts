import type { MapNode } from '../model/corpus.ts';
import { countEach } from '../model/count.ts';
import { nameOf } from '../model/id.ts';
import { oneLine } from '../text/one-line.ts';
import { splitSentences } from '../text/sentences.ts';

/** A drafted line has a fixed budget, so that hop 0 does not grow with what its areas hold. */
const AREA_LENGTH = 260;
const DRAFT_LENGTH = 200;
const SENTENCE_LENGTH = 160;

type Line = Pick<MapNode, 'line' | 'clauses' | 'lineSource'>;

/** A title for a page or folder that has none: `travel-and-leave` gives "Travel and leave". */
export function titleFromId(id: string): string {
  const words = oneLine(nameOf(id).replace(/(?<!\d)[-_]+|[-_]+(?!\d)/g, ' ')) || nameOf(id);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Gives every node its line: as written, or else drafted from its text or, for an area, from its children. */
export function addLines(nodes: Map<string, MapNode>): void {
  const stock = stockHeadings([...nodes.values()]);
  for (const node of nodes.values()) {
    const children = node.listed.map((id) => nodes.get(id) as MapNode);
    const draft = (): string => (node.kind === 'area' ? draftArea(children) : draftDocument(node, stock)) || node.title;
    Object.assign(node, chooseLine(node, draft));
  }
}

/** Headings that many pages share, such as "Abstract" or "Copyright". They tell no page from another. */
function stockHeadings(nodes: MapNode[]): Set<string> {
  const counts = countEach(nodes.flatMap(({ sections }) => [...new Set(sections.map(({ heading }) => heading))]));
  const many = Math.max(5, nodes.length / 50);
  return new Set([...counts].filter(([, count]) => count >= many).map(([heading]) => heading));
}

function chooseLine(node: MapNode, draft: () => string): Line {
  const { use_when: written = [], description = '' } = node.file?.meta ?? {};
  const clauses = written.map(oneLine).filter(Boolean);
  if (clauses.length > 0) {
    return { line: joinClauses(clauses), clauses, lineSource: 'use_when' };
  }
  const line = oneLine(description) || draft();
  return { line, clauses: [line], lineSource: oneLine(description) ? 'description' : 'drafted' };
}

export function joinClauses(clauses: string[]): string {
  return clauses.map((clause, index) => (index < clauses.length - 1 ? clause.replace(/[.;]$/, '') : clause)).join('; ');
}

function draftArea(children: MapNode[]): string {
  const areasFirst = children.toSorted((a, b) => Number(b.kind === 'area') - Number(a.kind === 'area'));
  const names = areasFirst.map(({ title }) => title);
  return listing(names, AREA_LENGTH);
}

function draftDocument(node: MapNode, stock: Set<string>): string {
  if (node.livesAt) return node.title;
  const headed = node.sections.filter(({ heading, type }) => heading && type !== 'references' && !stock.has(heading));
  const levels = [...new Set(headed.map(({ depth }) => depth))].sort();
  const level = levels.find((depth) => headed.filter((section) => section.depth === depth).length > 1) ?? levels[0];
  const headings = headed.filter(({ depth }) => depth === level).map(({ heading }) => heading);
  const text = node.file?.opening || node.sections.map(({ plain }) => plain.slice(0, 500)).join('\n');
  const opening = firstSentences(text, headings.length > 1 ? SENTENCE_LENGTH : DRAFT_LENGTH);
  const covers = headings.length > 1 ? listing(headings, DRAFT_LENGTH + 40 - opening.length) : '';
  return [opening, covers && `Covers: ${covers}`].filter(Boolean).join(' ');
}

/** As many names as fit, and a count of the rest. */
function listing(names: string[], budget: number): string {
  const distinct = [...new Set(names)];
  const shown: string[] = [];
  let room = budget;
  for (const name of distinct) {
    if (shown.length > 0 && name.length > room) break;
    shown.push(shorten(name, budget).replace(/[.:]$/, ''));
    room -= name.length + 2;
  }
  const rest = distinct.length - shown.length;
  return shown.join('; ') + (rest > 0 ? `; and ${rest} more` : '');
}

function firstSentences(text: string, budget: number): string {
  // Another generator's template tags say nothing to an agent, but for the name that they often wrap.
  const prose = text.replace(
    /\{\{[^{}]*\}\}|\{%[^{}]*%\}/g,
    (tag) => /^\{\{\s*\w*(?:ref|element|glossary)\(["']([^"']+)/i.exec(tag)?.[1] ?? '',
  );
  const sentences = splitSentences(prose)
    .map(oneLine)
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
  // A label or a badge often stands before the first real sentence.
  const start = sentences.findIndex((sentence) => /[.!?。！？؟]$/.test(sentence));
  const [first = '', ...rest] = sentences.slice(Math.max(start, 0));
  let result = shorten(first, budget);
  for (const sentence of rest) {
    if (result.length + sentence.length >= budget * 0.8) break;
    result += ` ${sentence}`;
  }
  return result;
}

function shorten(text: string, budget: number): string {
  if (text.length <= budget) return text;
  const space = text.lastIndexOf(' ', budget);
  return `${text.slice(0, space > budget / 2 ? space : budget).toWellFormed()}…`;
}
