import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlDate } from 'smol-toml';
import { isMapping } from '../../model/json.ts';
import { Refusal } from '../set/refusal.ts';

type Table = Record<string, unknown>;

/** Changes top-level keys of TOML front matter, and leaves every other line as it is. */
export function editToml(source: string, edit: (value: Table) => void): string {
  const [old, value] = [read(source), read(source)];
  if (!old || !value)
    throw new Refusal('The TOML to be changed is broken.', 'Run "fingerpost check", and mend it first.');
  edit(value);
  const lines = source.split('\n');
  for (const key of new Set([...Object.keys(old), ...Object.keys(value)])) {
    if (isDeepStrictEqual(old[key], value[key])) continue;
    const statements = splitStatements(lines);
    const own = statements.filter((statement) => statement.key === key);
    // A key written after a table's header would belong to that table.
    const top = statements.findLast(({ table }) => !table)?.end ?? 0;
    const at = own[0] && !own[0].table ? own[0].start : top;
    for (const { start, end } of own.toReversed()) lines.splice(start, end - start);
    if (key in value) lines.splice(at, 0, `${key} = ${inline(value[key])}`);
  }
  const result = lines.join('\n');
  if (JSON.stringify(sorted(read(result))) === JSON.stringify(sorted(value))) return result;
  throw new Refusal(
    'This TOML cannot be changed without changing something else in it.',
    'Make this edit in an editor.',
  );
}

function read(source: string): Table | undefined {
  try {
    return parse(source);
  } catch {
    return undefined;
  }
}

function sorted(table: Table | undefined): unknown {
  return table && Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1));
}

interface Statement {
  start: number;
  end: number;
  /** The top-level key that it sets, or the table that it stands in. */
  key: string;
  table: boolean;
}

/** A statement is the fewest lines that parse alone. */
function splitStatements(lines: string[]): Statement[] {
  const statements: Statement[] = [];
  let table: string | undefined;
  for (let [start, end] = [0, 1]; end <= lines.length; end++) {
    const value = read(lines.slice(start, end).join('\n'));
    if (!value) continue;
    const [key] = Object.keys(value);
    if (lines[start]?.trimStart().startsWith('[')) table = key;
    if (key !== undefined) statements.push({ start, end, key: table ?? key, table: table !== undefined });
    start = end;
  }
  return statements;
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (isMapping(value) && !(value instanceof TomlDate)) {
    return `{ ${Object.entries(value)
      .map(([key, item]) => `${/^[\w-]+$/.test(key) ? key : inline(key)} = ${inline(item)}`)
      .join(', ')} }`;
  }
  return stringify({ v: value }).slice('v = '.length).trimEnd();
}
