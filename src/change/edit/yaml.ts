import { isDeepStrictEqual } from 'node:util';
import type { Pair, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import { Document, isMap, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { isMapping } from '../../model/json.ts';
import { LIMITS } from '../../model/limits.ts';
import { Refusal } from '../set/refusal.ts';
import { applySplices, type Splice } from './splice.ts';

type ParsedPair = Pair<ParsedNode, ParsedNode | null>;

/**
 * Changes the value of a YAML text, and no byte that can stay: comments, quotes, spacing and order survive.
 * `edit` is given a copy in which every scalar is text, or null for an empty text.
 */
export function editYaml(source: string, edit: (value: unknown) => unknown): string {
  const old = read(source);
  if (!old) throw new Refusal('The YAML to be changed is broken.', 'Run "fingerpost check", and mend it first.');
  const value = edit(structuredClone(old.value));
  if (isDeepStrictEqual(value, old.value)) return source;
  const splices = old.root ? reconcile(source, old.root, old.value, value, false) : undefined;
  const result = splices ? applySplices(source, splices) : `${source.trimEnd()}\n${print(value)}\n`.trimStart();
  if (asText(read(result)?.value ?? {}) === asText(value)) return result;
  throw new Refusal(
    'This YAML cannot be changed without changing something else in it.',
    'Write out its anchors and aliases, or make this edit in an editor.',
  );
}

/** A value in the form in which YAML is read here: every scalar as text, and keys in no order. */
function asText(value: unknown): string {
  return JSON.stringify(value, (_, item) => {
    if (isMapping(item)) return Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)));
    return typeof item === 'object' ? item : String(item);
  });
}

function read(source: string): { root: ParsedNode | null; value: unknown } | undefined {
  const document = parseDocument(source, { schema: 'failsafe', logLevel: 'error' });
  if (document.errors.length > 0) return undefined;
  try {
    return { root: document.contents, value: document.toJS({ maxAliasCount: LIMITS.yamlAliases }) };
  } catch {
    return undefined;
  }
}

/** Gives nothing when the node must be written anew by whatever holds it. */
function reconcile(
  source: string,
  node: ParsedNode | null,
  old: unknown,
  value: unknown,
  flow: boolean,
): Splice[] | undefined {
  if (isDeepStrictEqual(old, value)) return [];
  if (isMap(node) && isMapping(old) && isMapping(value))
    return reconcileMap(source, node as YAMLMap.Parsed, old, value);
  if (isSeq(node) && Array.isArray(old) && Array.isArray(value))
    return reconcileList(source, node as YAMLSeq.Parsed, old, value);
  if (node && (flow || (isScalar(node) && old !== '' && typeof value === 'string'))) {
    return [{ start: node.range[0], end: findEnd(source, node), text: inline(value, flow) }];
  }
  return undefined;
}

function reconcileMap(
  source: string,
  node: YAMLMap.Parsed,
  old: Record<string, unknown>,
  value: Record<string, unknown>,
): Splice[] | undefined {
  const pairs = node.items as ParsedPair[];
  const last = pairs.at(-1);
  const gone = Object.keys(old).some((key) => !(key in value));
  if (!last || (node.flow && gone)) return node.flow ? [rewritten(node, value)] : undefined;
  const indent = indentAt(source, pairs[0]?.key.range[0] ?? 0);
  const splices: Splice[] = [];
  for (const pair of pairs) {
    const key = String(pair.key);
    const [start, end] = [pair.key.range[0], findEnd(source, pair.value ?? pair.key)];
    if (!(key in value)) {
      const opensItem = source.slice(start - indent.length, start) !== indent;
      if (opensItem) return undefined;
      splices.push({ start: start - indent.length, end: lineEnd(source, end) + 1, text: '' });
      continue;
    }
    const inner = reconcile(source, pair.value, old[key], value[key], Boolean(node.flow));
    const comment = /^:[ \t]*?([ \t]#.*)\n/.exec(source.slice(pair.key.range[1], end + 1))?.[1] ?? '';
    const text = block({ [key]: value[key] }, indent).replace(/$/m, () => comment);
    splices.push(...(inner ?? [{ start, end, text }]));
  }
  const end = findEnd(source, last.value ?? last.key);
  const added = Object.keys(value).filter((key) => !(key in old));
  if (node.flow) return [...splices, ...added.map((key) => insertion(end, `, ${key}: ${inline(value[key], true)}`))];
  const next = lineEnd(source, end) + 1;
  const open = added.length > 0 && next > source.length ? [insertion(next, '\n')] : [];
  return [
    ...splices,
    ...open,
    ...added.map((key) => insertion(next, `${indent}${block({ [key]: value[key] }, indent)}\n`)),
  ];
}

function reconcileList(source: string, node: YAMLSeq.Parsed, old: unknown[], value: unknown[]): Splice[] | undefined {
  const last = node.items.at(-1);
  const inner = node.items.map((item, index) =>
    reconcile(source, item, old[index], value[index] ?? old[index], Boolean(node.flow)),
  );
  if (!last || value.length < old.length || inner.includes(undefined))
    return node.flow ? [rewritten(node, value)] : undefined;
  const end = findEnd(source, last);
  const indent = indentAt(source, node.range[0]);
  const added = value.slice(old.length).map((item) => {
    if (node.flow) return insertion(end, `, ${inline(item, true)}`);
    return insertion(lineEnd(source, end), `\n${indent}${block([item], indent)}`);
  });
  return [...inner.flatMap((splices) => splices ?? []), ...added];
}

function rewritten(node: ParsedNode, value: unknown): Splice {
  return { start: node.range[0], end: node.range[1], text: inline(value, true) };
}

function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** Where a node's own text ends: before the comments and blank lines that follow it. */
function findEnd(source: string, node: ParsedNode): number {
  if ((isMap(node) || isSeq(node)) && !node.flow) {
    const last = node.items.at(-1) as ParsedPair | ParsedNode;
    return findEnd(source, 'range' in last ? last : (last.value ?? last.key));
  }
  return source.slice(0, node.range[1]).trimEnd().length;
}

function lineEnd(source: string, offset: number): number {
  const end = source.indexOf('\n', offset);
  return end < 0 ? source.length : end;
}

function indentAt(source: string, offset: number): string {
  return ' '.repeat(offset - source.slice(0, offset).lastIndexOf('\n') - 1);
}

const STYLE = { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, flowCollectionPadding: false } as const;

/** A value as a person would write it: a short list of plain words on one line, and anything longer as a block. */
function print(value: unknown, flow = false): string {
  const document = new Document(value, { flow, aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      // Other generators read these words as booleans.
      if (/[\n\r]|^(yes|no|on|off)$/i.test(String(node.value))) node.type = 'QUOTE_DOUBLE';
    },
    Seq(key, node) {
      const words = node.items.every(isScalar) && key === 'value' ? print(node.toJSON(), true) : '"';
      node.flow ||= words.length <= 80 && !/["']/.test(words);
    },
  });
  return document.toString(STYLE).trimEnd();
}

function inline(value: unknown, flow: boolean): string {
  return flow ? print([value], true).slice(1, -1) : print(value);
}

function block(value: unknown, indent: string): string {
  return print(value).replaceAll('\n', `\n${indent}`);
}
