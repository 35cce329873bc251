import { quoteForShell } from '../change/shell.ts';
import { isMapping } from '../model/json.ts';

/** Writes a tool call as the `fingerpost walk` command that makes it. */
export function shellCall(map: string, tool: string, args: Record<string, unknown>): string {
  const { question, ids, ...options } = args;
  const query = tool === 'map_search' ? options.query : undefined;
  if (query !== undefined) options.query = undefined;
  const words = [question, query, ids]
    .flat()
    .filter((word) => word !== undefined && word !== '')
    .map(String);
  const flags = Object.entries(options).flatMap(([name, value]) => {
    if (value === undefined) return [];
    if (isMapping(value)) return Object.entries(value).flatMap(([axis, fact]) => ['--fact', `${axis}=${fact}`]);
    return [`--${name.replaceAll('_', '-')}`, String(value)];
  });
  const rest = words.some((word) => word.startsWith('-')) ? [...flags, '--', ...words] : [...words, ...flags];
  return ['fingerpost', 'walk', map, tool.replace('map_', ''), ...rest].map(quoteForShell).join(' ');
}
