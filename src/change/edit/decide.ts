import { oneLine } from '../../markdown/gatherer.ts';
import { keyOf } from '../../model/id.ts';
import { Refusal } from '../set/refusal.ts';
import { type Decision, type DecisionOf, listOf } from '../set/schema.ts';
import { move, remove } from './move.ts';
import { resolveReference } from './relink.ts';
import { carryReviews, review } from './reviews.ts';
import { startRevision } from './revise.ts';
import { addTests } from './route-tests.ts';
import type { Workspace } from './workspace.ts';
import { writeBody } from './write.ts';

/** Carries out one decision, or throws a `Refusal`. */
export function decide(workspace: Workspace, decision: Decision): void {
  const act = ACTS[decision.op] as (workspace: Workspace, decision: Decision) => void;
  act(workspace, decision);
}

const ACTS: { [Op in Decision['op']]: (workspace: Workspace, decision: DecisionOf<Op>) => void } = {
  create,
  write: (workspace, { id, body, section }) => writeBody(workspace, workspace.pageOf(id), body, section),
  move,
  delete: remove,
  reword: (workspace, decision) => {
    if (!decision.line && !decision.title)
      throw new Refusal('There is nothing to reword.', 'Give a "line", a "title", or both.');
    reword(workspace, decision);
  },
  keep: (workspace, { id }) => workspace.keeps.add(workspace.layout.get(id).id),
  revise: (workspace, decision) => {
    startRevision(workspace, decision.id, decision.effective);
    if (decision.body !== undefined) writeBody(workspace, workspace.pageOf(decision.id), decision.body);
    reword(workspace, decision);
  },
  challenge: review,
  adjudicate: review,
  learn: (workspace, { id, topic }) => addOnce(workspace, id, 'topics', topic),
  cite: (workspace, { id, source }) => {
    workspace.settle();
    addOnce(workspace, id, 'sources', source);
  },
  test: (workspace, { question, gold, not, as_of }) => {
    const idsOf = (given: string | string[]): string[] =>
      listOf(given).map((id) => (resolveReference(workspace.corpus, id)?.anchor ? id : workspace.layout.get(id).id));
    addTests(workspace, [
      { question: oneLine(question), gold: idsOf(gold), ...(not && { not: idsOf(not) }), ...(as_of && { as_of }) },
    ]);
  },
};

function create(workspace: Workspace, decision: DecisionOf<'create'>): void {
  const id = workspace.newId(decision.id);
  const stem = workspace.pathFor(id);
  const path = decision.kind === 'area' ? `${stem}/index.md` : `${stem}.md`;
  workspace.editKeys(path, (keys) => {
    keys.set('title', oneLine(decision.title));
    keys.set('use_when', lineValue(decision.line));
    for (const key of ['keywords', 'owner', 'audience'] as const)
      keys.add(
        key,
        ...listOf(decision[key])
          .flatMap((text) => text.split(','))
          .map(oneLine),
      );
  });
  workspace.pages.set(
    workspace.layout.add({ id, title: decision.title, line: '', written: true, hasPage: true }),
    path,
  );
  if (decision.body) writeBody(workspace, path, decision.body);
}

function lineValue(line: string | string[]): string | string[] {
  return Array.isArray(line) ? line.map(oneLine) : oneLine(line);
}

function reword(workspace: Workspace, { id, line, title }: DecisionOf<'reword' | 'revise'>): void {
  const path = workspace.pageOf(id);
  const file = workspace.fileOf(path);
  const { titleHeading, meta } = file;
  if (title && titleHeading) {
    // An opening heading that is the title must follow it, or the page would show both.
    const lines = workspace.textOf(path).split('\n');
    const text = oneLine(title).replace(/[\\`*_[\]<>{}&#]/g, '\\$&');
    const at = titleHeading.line - 1;
    workspace.write(
      path,
      lines
        .with(
          at,
          (lines[at] ?? '').replace(/^(\s*(?:#\s+)?).*$/, (_, mark) => mark + text),
        )
        .join('\n'),
    );
  }
  workspace.editKeys(path, (keys) => {
    if (title && (meta.title || !titleHeading)) keys.set('title', oneLine(title));
    if (line) keys.set('use_when', lineValue(line));
  });
  if (title) carryReviews(workspace, file);
}

function addOnce(workspace: Workspace, id: string, key: 'topics' | 'sources', given: string): void {
  const item = oneLine(given);
  workspace.editKeys(workspace.pageOf(id), (keys) => {
    if (!keys.list(key).some((known) => keyOf(String(known)) === keyOf(item))) keys.add(key, item);
  });
}
