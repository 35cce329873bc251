import { readFileSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decodeText } from '../../load/decode.ts';
import { listFiles } from '../../load/files.ts';
import { FILE_START } from '../../model/diagnostic.ts';
import { compareIds, keyOf, nameOf, stemOf } from '../../model/id.ts';
import { parseFrontMatter } from '../../parse/front-matter.ts';
import { joinPath } from '../../parse/names.ts';
import { editFrontMatter } from '../edit/front-matter.ts';
import { relativePath, spellPath } from '../edit/link-places.ts';
import { Refusal } from '../set/refusal.ts';
import { type Converted, decodeAddress, rewriteLinks, safeName } from './converted.ts';
import { convertGoldSets } from './routemind-gold.ts';

interface Node {
  /** From the repository's root. */
  path: string;
  text: string;
  raw: Record<string, unknown>;
  /** RouteMind's id, which is unique across the repository. */
  name: string;
  area: string;
  /** It is its area's own page. */
  represents: boolean;
  parent?: Node;
  /** Its id here. */
  id: string;
}

type Fault = (path: string, message: string, hint: string) => void;

const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && !/^(null|~)?$/.test(value.trim()) ? value.trim() : undefined;

/** Converts a RouteMind data repository: flat folders whose `parent` keys give the tree. */
export function convertRouteMind(source: string, goldFiles: string[]): Converted {
  const converted: Converted = { files: new Map(), notes: [], errors: [] };
  const fault: Fault = (file, message, hint) =>
    converted.errors.push({ rule: 'import', severity: 'error', file, ...FILE_START, message, hint });
  const { paths, problems } = listFiles(realpathSync(source), () => false);
  converted.notes.push(...problems.map(({ file, message }) => `${file}: ${message}`));
  const inAreas = paths.filter((path) => /^regions\/[^/]+\//.test(path));
  const nodes = inAreas
    .filter((path) => /^regions\/[^/]+\/[^/]+\.md$/i.test(path))
    .flatMap((path) => readNode(source, path, converted));
  if (nodes.length === 0 && converted.errors.length === 0)
    fault('regions', 'There is no file regions/<area>/<id>.md.', "Give the root of RouteMind's data repository.");
  placeNodes(nodes, fault);
  if (converted.errors.length > 0) return converted;

  const rows = Map.groupBy(
    nodes.filter(({ represents }) => !represents),
    ({ id }) => posix.dirname(id),
  );
  const places = new Map(
    nodes.map((node) => [node.path, node.represents || rows.has(node.id) ? `${node.id}/index.md` : `${node.id}.md`]),
  );
  for (const path of inAreas.filter((one) => !places.has(one))) {
    const [, area = '', ...rest] = path.split('/');
    if (/\.(md|mdx|markdown)$/i.test(path)) converted.notes.push(`${path} is not a node, and was left out.`);
    else {
      places.set(path, [safeName(area), ...rest].join('/'));
      converted.files.set(places.get(path) as string, readFileSync(join(source, path)));
    }
  }
  const taken = new Set(nodes.flatMap(({ id, area }) => [keyOf(id), keyOf(safeName(area))]));
  for (const node of nodes) {
    const place = places.get(node.path) as string;
    // Rows follow the names of the files there, and ids here.
    const siblings = node.represents ? [] : (rows.get(posix.dirname(node.id)) ?? []);
    const inOrder = siblings.every(
      (row, index) => index === 0 || compareIds(nameOf(siblings[index - 1]?.id ?? ''), nameOf(row.id)) < 0,
    );
    const alias = taken.has(keyOf(node.name)) || safeName(node.name) !== node.name ? undefined : node.name;
    if (!alias && keyOf(node.name) !== keyOf(node.id))
      converted.notes.push(`"${node.name}" cannot be an alias of ${node.id}.`);
    if (isDraft(node) && rows.has(node.id))
      converted.notes.push(`${node.id} is a draft, but the pages under it that are not drafts will be published.`);
    try {
      const text = rewriteLinks(
        withOurKeys(node, alias, inOrder ? undefined : siblings.indexOf(node) + 1),
        (address) => {
          const target = places.get(joinPath(posix.dirname(node.path), decodeAddress(address)) ?? '');
          return target && spellPath(relativePath(place, target));
        },
      );
      converted.files.set(place, text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault(node.path, error.message, error.hint);
    }
  }
  const found = paths.filter((path) => /\.ya?ml$/i.test(path)).map((path) => join(source, path));
  convertGoldSets(found, goldFiles, new Map(nodes.map(({ name, id }) => [name, id])), converted);
  return converted;
}

function readNode(source: string, path: string, { errors }: Converted): Node[] {
  const { text, problems } = decodeText(path, readFileSync(join(source, path)));
  const front = parseFrontMatter(path, text ?? '');
  // Only YAML that cannot be read stops the import. What the keys mean here is for `check` to say afterwards.
  const unread = Object.keys(front.raw).length === 0 ? front.problems : [];
  errors.push(...[...problems, ...unread].filter(({ severity }) => severity === 'error'));
  if (text === undefined) return [];
  const { raw } = front;
  const represents = textOf(raw.role) === 'representative' && !textOf(raw.parent);
  return [
    {
      path,
      text,
      raw,
      name: textOf(raw.id) ?? stemOf(nameOf(path)),
      area: path.split('/')[1] ?? '',
      represents,
      id: '',
    },
  ];
}

function placeNodes(nodes: Node[], fault: Fault): void {
  const byName = Map.groupBy(nodes, ({ name }) => name);
  for (const node of nodes) {
    const name = textOf(node.raw.parent);
    node.parent = byName.get(name ?? '')?.find(({ area }) => area === node.area);
    if (name && !node.parent)
      fault(
        node.path,
        `Its parent "${name}" is not a node of the area "${node.area}".`,
        'Correct the id, or remove the key.',
      );
  }
  for (const node of nodes) {
    const line: Node[] = [];
    let above: Node | undefined = node;
    for (; above && !above.represents && !line.includes(above); above = above.parent) line.unshift(above);
    if (above === node && !node.represents)
      fault(node.path, `Its parents form a cycle: ${line.map(({ name }) => name).join(', ')}.`, 'Remove one "parent".');
    node.id = [node.area, ...line.map(({ name }) => name)].map(safeName).join('/');
  }
  for (const [first, ...others] of [...byName.values(), ...Map.groupBy(nodes, ({ id }) => keyOf(id)).values()]) {
    for (const other of others) {
      const what = other.represents && other.area === first?.area ? 'both represent their area' : 'have the same id';
      fault(other.path, `${first?.path} and ${other.path} ${what}.`, 'Change one of them.');
    }
  }
}

function isDraft({ raw }: Node): boolean {
  return /^draft$/i.test(textOf(raw.status) ?? '');
}

/** Renames RouteMind's keys in place, so that every other key and comment stays as it is. */
function withOurKeys(node: Node, alias: string | undefined, order: number | undefined): string {
  const [title, oneLiner] = [textOf(node.raw.name), textOf(node.raw.one_liner)];
  const clauses = [node.raw.use_when].flat().flatMap((text) => textOf(text)?.split(/\s+·\s+/) ?? []);
  const hopZero = node.represents && clauses.length > 0;
  return editFrontMatter(node.text, (keys) => {
    for (const key of ['id', 'name', 'one_liner', 'parent']) keys.set(key, undefined);
    if (title) keys.set('title', title);
    if (hopZero) keys.set('use_when', clauses.length > 1 ? clauses : clauses[0]);
    else if (oneLiner) keys.set('use_when', oneLiner);
    if (hopZero && oneLiner) keys.set('description', oneLiner);
    if (!hopZero && oneLiner && clauses.length > 0) keys.set('routemind_use_when', clauses);
    if (alias) keys.add('aliases', alias);
    if (order) keys.set('order', order);
    if (isDraft(node)) {
      keys.set('status', undefined);
      keys.set('draft', true);
    }
    if (!node.represents) return;
    // The files are YAML 1.1, where `yes` and `on` are true.
    if (/^(true|yes|on)$/i.test(textOf(node.raw.export) ?? '')) keys.set('audience', ['public']);
    for (const key of ['role', 'export']) keys.set(key, undefined);
  });
}
