import { keyOf } from '../../model/id.ts';
import type { ParsedFile, ParsedSection } from '../../model/parsed-file.ts';
import { type NamedSection, nameSection, sectionsNamed } from '../../model/section-names.ts';
import { oneLine } from '../../text/one-line.ts';
import type { Place } from '../set/layout.ts';
import type { DecisionOf } from '../set/schema.ts';
import type { Keys } from './front-matter.ts';
import type { Workspace } from './workspace.ts';

export function recordReview(
  workspace: Workspace,
  place: Place,
  decision: DecisionOf<'challenge' | 'adjudicate'>,
  section: NamedSection | undefined,
): void {
  const file = workspace.readPage(workspace.ensurePage(place));
  workspace.editKeys(file.path, (keys) => {
    const known = keys
      .items('reviews')
      .findLast((item) =>
        section ? reviewed(file, item)?.anchor === section.anchor : keyOf(nameIn(item)) === keyOf(decision.section),
      );
    const state = decision.op === 'challenge' ? 'disputed' : decision.verdict === 'accept' ? 'verified' : 'reviewed';
    // A second challenge adds to the first.
    const notes = [isDispute(known) && state === 'disputed' && known?.get('note'), oneLine(decision.note ?? '')];
    const note = [...new Set(notes.filter(Boolean))].join(' ') || undefined;
    known?.set('state', state);
    known?.set('note', note);
    if (!known && section)
      keys.add('reviews', { section: nameSection(file.sections, section), state, ...(note && { note }) });
  });
}

/**
 * Keeps each review with its own section after an edit, which can renumber the anchors of like headings. Nobody has
 * verified a text that was just written, and a dispute stays until it is adjudicated. The edit left the first
 * `before` sections and the last `after` in their places.
 */
export function carryReviews(workspace: Workspace, old: ParsedFile, before = 1, after = 0): void {
  if (!old.meta.reviews) return;
  const now = workspace.readPage(old.path);
  const successors = pairSections(old.sections, now.sections, before, after);
  workspace.editKeys(old.path, (keys) => {
    const reviews = keys.items('reviews');
    const kept = reviews.filter((item) => {
      const was = reviewed(old, item);
      if (!was) return isDispute(item) || !reviewed(now, item);
      const is = successors.get(was);
      const named = sectionsNamed(now.sections, nameIn(item), now.title);
      if (named[0] !== is || named.length > 1)
        item.set('section', is ? nameSection(now.sections, is) : `${was.heading} (removed)`);
      return isDispute(item) || was.plain === is?.plain;
    });
    if (kept.length < reviews.length)
      keys.set('reviews', kept.length > 0 ? kept.map(({ values }) => values) : undefined);
  });
}

/** Within what was replaced, a section goes on under the same path of headings, or else as the only one of its name. */
function pairSections(
  old: ParsedSection[],
  now: ParsedSection[],
  before: number,
  after: number,
): Map<ParsedSection, ParsedSection | undefined> {
  const pairs = new Map<ParsedSection, ParsedSection | undefined>();
  old.forEach((section, index) => {
    if (index < before) pairs.set(section, now[index]);
    else if (index >= old.length - after) pairs.set(section, now.at(index - old.length));
  });
  for (const byPath of [false, true]) {
    const [was, is] = [old, now].map((sections) => {
      const path: string[] = [];
      return Map.groupBy(sections.slice(before, sections.length - after), ({ heading, depth }) => {
        path.length = depth;
        path[depth] = keyOf(heading);
        return byPath ? path.filter(Boolean).join('\n') : keyOf(heading);
      });
    });
    for (const [key, group] of was ?? []) {
      const others = is?.get(key);
      if (others?.length !== group.length || (!byPath && group.length > 1)) continue;
      for (const [index, section] of group.entries()) pairs.set(section, others[index]);
    }
  }
  return pairs;
}

function nameIn(item: Keys): string {
  return String(item.get('section'));
}

function reviewed({ sections, title }: ParsedFile, item: Keys): ParsedSection | undefined {
  return sectionsNamed(sections, nameIn(item), title)[0];
}

function isDispute(item: Keys | undefined): boolean {
  return keyOf(String(item?.get('state'))) === 'disputed';
}
