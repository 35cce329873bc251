import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { readYaml } from '../../markdown/front-matter/yaml.ts';
import { keyOf } from '../../model/id.ts';
import { isMapping } from '../../model/json.ts';
import { addError, type Converted, readSourceText } from '../converted.ts';
import { isDraft, type RouteMindNode, readString } from './nodes.ts';

export const VOCABULARY = 'vocab.yaml';
/** The audience of what RouteMind does not share. */
export const INTERNAL = 'internal';

// The files are YAML 1.1, where `yes` and `on` are true.
const isYes = (value: unknown): boolean => /^(true|yes|on)$/i.test(readString(value) ?? '');
const isNo = (value: unknown): boolean => /^(false|no|off)$/i.test(readString(value) ?? '');

/** The kinds that are marked `export: no`. A vocabulary that does not tell for sure is an error. */
export function readPrivateKinds(source: string, converted: Converted): Set<string> {
  const found = new Set<string>();
  if (!lstatSync(join(source, VOCABULARY), { throwIfNoEntry: false })) return found;
  const text = readSourceText(join(source, VOCABULARY), converted);
  const { value, problems } = readYaml(text ?? '', { file: VOCABULARY, rule: 'import' });
  converted.errors.push(...problems.filter(({ severity }) => severity === 'error'));
  const kinds = isMapping(value) ? value.kinds : value;
  const entries = isMapping(kinds) ? Object.entries(kinds) : [kinds].flat().map((kind) => [undefined, kind] as const);
  for (const [key, kind] of entries) {
    if (!isMapping(kind)) continue;
    const { id = key, export: exported = 'yes' } = Object.assign({}, ...[kind['<<']].flat().reverse(), kind);
    if (isYes(exported)) continue;
    if (isNo(exported) && readString(id)) found.add(keyOf(id.trim()));
    else {
      const message = `It is not clear whether the kind ${readString(id) ? `"${id}"` : 'with no id'} is shared.`;
      addError(converted, VOCABULARY, message, 'Give each kind an `id`, and write `export: yes` or `export: no`.');
    }
  }
  return found;
}

/** The `audience` of each node that needs one, so that a build for `public` holds just what RouteMind shares. */
export function decideAudiences(nodes: RouteMindNode[], privateKinds: Set<string>): Map<RouteMindNode, string[]> {
  const ownPages = new Map(nodes.filter(({ represents }) => represents).map((node) => [node.area, node]));
  const isPrivate = (node: RouteMindNode): boolean => {
    if ([node.raw.kind].flat().some((kind) => privateKinds.has(keyOf(readString(kind) ?? '')))) return true;
    const above = node.represents ? undefined : (node.parent ?? ownPages.get(node.area));
    return above !== undefined && (isDraft(above) || isPrivate(above));
  };
  const audiences = new Map(nodes.filter(isPrivate).map((node) => [node, [INTERNAL]]));
  const mixed = new Set([...audiences.keys()].map(({ area }) => area));
  for (const page of ownPages.values()) {
    if (audiences.has(page) || !isYes(page.raw.export)) continue;
    // A page may only narrow its area's audience, so an area with private pages names theirs too.
    audiences.set(page, mixed.has(page.area) ? ['public', INTERNAL] : ['public']);
  }
  return audiences;
}
