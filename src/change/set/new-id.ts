import { keyOf, nameOf, parentOf, ROOT_ID, tidyId } from '../../model/id.ts';
import { LIMITS } from '../../model/limits.ts';
import { RESERVED_NAMES } from '../../model/paths.ts';
import type { Layout, Place } from './layout.ts';
import { Refusal } from './refusal.ts';

/**
 * The id for a page that is to be made or moved. It must be free, lie in an area that exists, and be a plain path
 * inside the content folder on any system. A page that moves, `own`, may take back one of its aliases.
 */
export function checkNewId(layout: Layout, given: string, own?: Place): string {
  const id = tidyId(given);
  const name = nameOf(id);
  const fault = findFault(given, id);
  if (fault)
    throw new Refusal(
      `"${given}" cannot be an id: ${fault}.`,
      'Give a path from the content folder, such as area/short-name.',
    );
  const parent = layout.find(parentOf(id) ?? ROOT_ID)?.id;
  if (parent === undefined) {
    throw new Refusal(
      `There is no area "${parentOf(id)}" to hold "${name}".`,
      'Choose an area of the map, or create this one in an earlier decision.',
    );
  }
  const result = parent === ROOT_ID ? name : `${parent}/${name}`;
  const holder = layout.find(result)?.id;
  if (holder !== undefined && (holder !== own?.id || result === holder)) {
    const how = keyOf(holder) === keyOf(result) ? 'is already in the map' : `is an alias of "${holder}"`;
    throw new Refusal(`"${result}" ${how}.`, 'Choose another id, or change that page with write or revise.');
  }
  return result;
}

function findFault(given: string, id: string): string | undefined {
  const parts = keyOf(id).split('/');
  if (/^[/\\]/.test(given) || parts.includes('..')) return 'it leaves the content folder';
  if (parts.some((part) => part.startsWith('.') || part === 'node_modules')) return 'a hidden file is not content';
  if (/[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/u.test(id) || /[<>:"|?*]|[. ]$|^git~\d$/.test(parts.at(-1) ?? ''))
    return 'some file systems cannot hold that name';
  if ([ROOT_ID, ...RESERVED_NAMES].includes(parts[0] ?? '')) return 'Fingerpost uses that name itself';
  if (parts.length > LIMITS.folderDepth) return `it is past the limit of ${LIMITS.folderDepth} levels`;
  return new TextEncoder().encode(nameOf(id)).length > 200 ? 'its last part is longer than 200 bytes' : undefined;
}
