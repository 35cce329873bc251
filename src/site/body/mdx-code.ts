import { posix } from 'node:path';
import { Parser } from 'acorn';
import jsx from 'acorn-jsx';
import { findMdxNeeds } from '../../check/mdx/needs.ts';
import { readScope } from '../../check/mdx/scope.ts';
import type { Corpus } from '../../model/corpus.ts';
import { FILE_START } from '../../model/diagnostic.ts';
import type { ParsedFile } from '../../model/parsed-file.ts';

const parser = Parser.extend(jsx());
const OPTIONS = { ecmaVersion: 'latest', sourceType: 'module' } as const;

/** The part of a page's MDX code that can run: what does not depend on an absent import. */
export interface MdxCode {
  /** Imports and exports, in order. */
  statements: string[];
  /** Tags that the code uses and nothing supplies. They show their children. */
  absentComponents: string[];
  /** Whether the page's own statements supply this name. */
  supplies(name: string): boolean;
  canRun(expression: string): boolean;
}

export function mdxCodeOf(corpus: Corpus, file: ParsedFile): MdxCode {
  const needs = findMdxNeeds(corpus, file);
  const found = new Set(needs.imports.flatMap(({ specifier, path }) => (path ? specifier : [])));
  const all = file.code
    .flatMap(({ kind, value }) => (kind === 'esm' ? statementsOf(value) : []))
    .map((value) => ({ value, ...readScope({ ...FILE_START, kind: 'esm', value }) }));

  const lost = new Set(all.filter(({ imports }) => imports.some(({ specifier }) => !found.has(specifier))));
  const absent = new Set<string>();
  // A set's iteration visits what is added on the way, so this follows exports that rest on lost ones.
  for (const statement of lost) {
    for (const name of statement.declared) absent.add(name);
    for (const other of all) if (other.uses.some(({ name, tag }) => !tag && absent.has(name))) lost.add(other);
  }
  const kept = all.filter((statement) => !lost.has(statement));
  const supplied = new Set(kept.flatMap(({ declared }) => declared));
  const tags = file.code.flatMap((code) => (code.kind === 'component' ? [] : readScope(code).uses));

  return {
    statements: kept.map(({ value }) => value),
    absentComponents: [...new Set(tags.flatMap(({ name, tag }) => (tag && !supplied.has(name) ? name : [])))],
    supplies: (name) => supplied.has(name.split('.')[0] ?? name),
    canRun: (value) =>
      readScope({ ...FILE_START, kind: 'expression', value }).uses.every(({ name, tag }) => tag || !absent.has(name)),
  };
}

function statementsOf(source: string): string[] {
  try {
    return parser.parse(source, OPTIONS).body.map(({ start, end }) => source.slice(start, end));
  } catch {
    return [source];
  }
}

/** Where the module that holds a page's code pretends to lie: beside the page, so that its imports resolve. */
export function programPath(file: ParsedFile): string {
  return posix.join(posix.dirname(file.path), `${file.hash}.fingerpost.mdx`);
}
