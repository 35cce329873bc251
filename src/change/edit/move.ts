import type { Corpus, MapNode } from '../../model/corpus.ts';
import { isWithin, keyOf, ROOT_ID, stemOf, tidyId, withAnchor } from '../../model/id.ts';
import { Refusal } from '../set/refusal.ts';
import type { DecisionOf } from '../set/schema.ts';
import { relink, resolveReference } from './relink.ts';
import { repointRules, repointTests } from './route-tests.ts';
import type { Workspace } from './workspace.ts';

/** Moves a node with everything in its folder. Links follow, and each old id becomes an alias. */
export function move(workspace: Workspace, decision: DecisionOf<'move'>): void {
  const { id, file } = movable(workspace, decision.id);
  const before = workspace.corpus;
  const to = workspace.newId(decision.to, id);
  if (isWithin(to, id))
    throw new Refusal(`"${id}" cannot move into itself.`, 'Create a holder with another id, and move it there.');
  const idOf = (old: string): string => (isWithin(old, id) ? to + old.slice(id.length) : old);
  const home = workspace.pathFor(to);
  const pathOf = (path: string): string => {
    if (path.normalize('NFC').startsWith(`${id}/`))
      return [home, ...path.split('/').slice(id.split('/').length)].join('/');
    return path === file?.path && stemOf(path) === id ? home + path.slice(path.lastIndexOf('.')) : path;
  };
  for (const path of [...workspace.texts.keys(), ...workspace.assets].filter((path) => pathOf(path) !== path)) {
    workspace.copy(path, pathOf(path));
    workspace.remove(path);
  }
  const sources = new Map([...before.nodes.values()].map((node) => [idOf(node.id), node]));
  // Aliases come last: a link that worked only through one would look as if it needed no rewriting.
  relink(workspace, { before, idOf, pathOf, sourceOf: (node) => sources.get(node.id) });
  repointSettings(workspace, before, idOf);
  for (const [now, old] of sources) if (keyOf(now) !== keyOf(old.id)) addAliases(workspace, now, [old.id]);
}

export function remove(workspace: Workspace, decision: DecisionOf<'delete'>): void {
  const { id, file, children, aliases } = movable(workspace, decision.id);
  if (!file || children.length > 0) {
    throw new Refusal(
      `"${id}" still holds ${children.slice(0, 5).join(', ')}.`,
      'Move or delete what it holds in earlier decisions.',
    );
  }
  const before = workspace.corpus;
  const heir = decision.to === undefined ? undefined : workspace.idOf(decision.to);
  if (heir === id)
    throw new Refusal(`"${id}" cannot take over from itself.`, 'Name another page under "to", or leave it out.');
  workspace.remove(file.path);
  if (heir === undefined) return;
  dropSelfReferences(workspace, before, id, heir);
  const idOf = (old: string): string => (old === id ? heir : old);
  relink(workspace, { before, idOf, pathOf: (path) => path, sourceOf: (node) => before.nodes.get(node.id) });
  repointSettings(workspace, before, idOf);
  addAliases(workspace, heir, [id, ...aliases]);
}

/** A page that takes over from its own predecessor now replaces what that one did, and cannot hand off to it. */
function dropSelfReferences(workspace: Workspace, before: Corpus, id: string, heir: string): void {
  const [gone, node] = [before.nodes.get(id), before.nodes.get(heir)];
  const isGone = (given: string): boolean => resolveReference(before, given, node)?.id === id;
  const { supersedes = [], elsewhere = [] } = node?.file?.meta ?? {};
  if (!node?.file || ![...supersedes, ...elsewhere.map(({ go }) => go)].some(isGone)) return;
  const earlier = (gone?.file?.meta.supersedes ?? []).flatMap(
    (given) => resolveReference(before, given, gone)?.id ?? [],
  );
  workspace.editKeys(node.file.path, (keys) => {
    if (supersedes.some(isGone)) {
      const left = [...new Set(supersedes.flatMap((given) => (isGone(given) ? earlier : given)))];
      keys.set('supersedes', left.length > 0 ? left : undefined);
    }
    if (elsewhere.some(({ go }) => isGone(go))) {
      const left = elsewhere.filter(({ go }) => !isGone(go));
      keys.set('elsewhere', left.length > 0 ? left : undefined);
    }
  });
}

function movable(workspace: Workspace, reference: string): MapNode {
  const node = workspace.node(reference);
  if (node.id === ROOT_ID) throw new Refusal('The root cannot be moved or deleted.', 'Name an area or a document.');
  return node;
}

function repointSettings(workspace: Workspace, before: Corpus, idOf: (id: string) => string): void {
  const repoint = (reference: string): string => {
    const found = resolveReference(before, reference);
    return found && idOf(found.id) !== found.id ? withAnchor(idOf(found.id), found.anchor) : reference;
  };
  repointTests(workspace, repoint);
  repointRules(workspace, repoint);
}

function addAliases(workspace: Workspace, id: string, aliases: string[]): void {
  workspace.editKeys(workspace.pageOf(id), (keys) => {
    // A page that moves back has no use for its own id as an alias.
    const kept = keys.list('aliases').filter((alias) => keyOf(tidyId(String(alias))) !== keyOf(id));
    keys.set('aliases', [...new Set([...kept, ...aliases])]);
  });
}
