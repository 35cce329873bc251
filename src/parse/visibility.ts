import { keyOf } from '../model/id.ts';
import type { Complain, Entry } from './entries.ts';

export interface Visibility {
  /** Pages that this build leaves out. An area whose own page is among them may still stand, bare, for what it holds. */
  withheld: Map<Entry, 'draft' | 'audience'>;
  /** Every entry that is a node of this build. */
  published: Set<Entry>;
  audiences: Map<Entry, string[] | undefined>;
}

/** Decides what a build holds, before any line is drafted or anything is indexed. */
export function decideVisibility(entries: Entry[], audience: string | undefined, complain: Complain): Visibility {
  const visibility: Visibility = { withheld: new Map(), published: new Set(entries.slice(0, 1)), audiences: new Map() };
  for (const entry of entries) {
    const names = audienceOf(entry, entry.parent && visibility.audiences.get(entry.parent), complain);
    visibility.audiences.set(entry, names);
    if (entry.file?.meta.draft) visibility.withheld.set(entry, 'draft');
    else if (audience !== undefined && !names?.includes(keyOf(audience))) visibility.withheld.set(entry, 'audience');
    else if (entry.file) {
      for (let above: Entry | undefined = entry; above; above = above.parent) visibility.published.add(above);
    }
  }
  return visibility;
}

function audienceOf(
  { file, parent }: Entry,
  inherited: string[] | undefined,
  complain: Complain,
): string[] | undefined {
  const own = file?.meta.audience?.map(keyOf);
  if (!file || !own || !inherited) return own ?? inherited;
  const added = own.filter((name) => !inherited.includes(name));
  if (added.length > 0) {
    const message = `This page adds the audience ${added.join(', ')}, but its area \`${parent?.id}\` is only for ${inherited.join(', ')}.`;
    complain(
      'audience',
      'error',
      file,
      ['audience'],
      message,
      "Add the name to the area's own page, or move this page out of the area.",
    );
  }
  return own.filter((name) => inherited.includes(name));
}
