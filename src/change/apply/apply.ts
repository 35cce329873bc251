import { reportText } from '../../check/reporters/text.ts';
import { listed } from '../../check/wording.ts';
import { today } from '../../model/day.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { type Comparison, compareMaps } from '../diff/compare.ts';
import { formatComparisonMarkdown, formatComparisonText } from '../diff/report.ts';
import { MARKDOWN } from '../diff/styles.ts';
import { formatTableDiff } from '../diff/table-diff.ts';
import { decide } from '../edit/decide.ts';
import { Workspace } from '../edit/workspace.ts';
import { type Blob, commitToBranch, findExistingCommit, writeTree } from '../git/commit.ts';
import { findDestination, openPullRequest } from '../git/pull-request.ts';
import type { Repository } from '../git/repository.ts';
import { findRepository, resolveHead } from '../git/repository.ts';
import type { Snapshot } from '../git/tree.ts';
import { withSnapshot } from '../git/tree.ts';
import { findNewProblems } from '../new-problems.ts';
import { parseChangeSet } from '../set/parse.ts';
import { Refusal } from '../set/refusal.ts';
import type { ChangeSet } from '../set/schema.ts';
import { quoteForShell } from '../shell.ts';
import { formatChanges, makeBlobs } from './blobs.ts';
import { composeMessage } from './message.ts';
import { findStaleFiles, readWorkingText } from './stale.ts';

export interface ApplyOptions {
  /** Show the patch, and write nothing. */
  dryRun?: boolean;
  pr?: boolean;
  branch?: string;
}

export interface Applied {
  /** False when the set was refused. Nothing has changed then. */
  accepted: boolean;
  branch?: string;
  commit?: string;
  /** What to tell the user. */
  text: string;
}

/** Makes a change set one commit on a new branch from HEAD. The working tree, the index and HEAD are never touched. */
export async function applyChangeSet(
  dir: string,
  file: { name: string; text: string },
  options: ApplyOptions = {},
): Promise<Applied> {
  const { set, problems, locate } = parseChangeSet(file.name, file.text);
  const inSet = (found: Diagnostic[]): Applied =>
    refused(reportText(found, { texts: new Map([[file.name, file.text]]) }, { all: true }));
  if (!set) return inSet(problems);

  const repository = await findRepository(dir);
  const parent = await resolveHead(repository);
  if (options.pr && !options.dryRun) await findDestination(repository);
  return withSnapshot(repository, parent, (snapshot) =>
    applyTo(snapshot, { dir, set, locate, inSet, repository, parent }, options),
  );
}

interface Job extends Pick<ReturnType<typeof parseChangeSet>, 'locate'> {
  dir: string;
  set: ChangeSet;
  repository: Repository;
  parent: string;
  /** A refusal that shows these places in the set. */
  inSet(found: Diagnostic[]): Applied;
}

function refused(text: string): Applied {
  return { accepted: false, text: `${text.trimEnd()}\n\nNothing was changed.\n` };
}

async function applyTo(
  snapshot: Snapshot,
  { dir, set, locate, inSet, repository, parent }: Job,
  options: ApplyOptions,
): Promise<Applied> {
  const stale = await findStaleFiles(set, snapshot.sources, dir);
  if (stale.length > 0) return inSet(stale.map(locate));

  const workspace = new Workspace(snapshot.sources);
  let path: PropertyKey[] = [];
  let blobs: Map<string, Blob>;
  try {
    for (const [index, decision] of set.decisions.entries()) {
      path = ['decisions', index];
      decide(workspace, decision);
    }
    path = ['decisions'];
    blobs = makeBlobs(workspace, snapshot);
    if (blobs.size === 0)
      throw new Refusal('These decisions change no file.', 'The set may already have been applied and merged.');
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return inSet([locate({ path, message: error.message, hint: error.hint })]);
  }

  const caused = await findNewProblems(workspace);
  const problemsText = reportText(caused, workspace.sources, { dir });
  if (caused.some(({ severity }) => severity === 'error'))
    return refused(`The set would cause these problems:\n\n${problemsText}`);
  const comparison = await compareMaps(snapshot.sources, workspace.sources, {
    keeps: workspace.layout.keptIds,
    day: today(),
    parse: workspace.parse,
  });
  if (comparison.undecided.length > 0) return refused(describeUndecided(comparison));

  const kept = comparison.tables.filter(({ decision }) => decision === 'kept').map(({ id }) => id);
  const { subject, body, trailers, branch: named } = composeMessage(set, kept);
  const branch = options.branch ?? named;
  const report = [formatComparisonText(comparison), problemsText && `New warnings:\n\n${problemsText}`]
    .filter(Boolean)
    .join('\n');
  if (options.dryRun) {
    return {
      accepted: true,
      text: `${formatChanges(workspace, repository.prefix)}\n${report}\nThis would be one commit on ${branch}. Nothing was changed.\n`,
    };
  }

  const tree = await writeTree(repository, parent, blobs);
  const earlier = await findExistingCommit(repository, { parent, tree, branch });
  const message = `${subject}\n\n${body}\n\n${trailers.join('\n')}\n`;
  const commit = earlier ?? (await commitToBranch(repository, { parent, tree, branch, message }));
  const lines = [`${earlier ? 'Already committed' : 'Committed'} ${commit.slice(0, 7)} on ${branch}.`];
  const dirty: string[] = [];
  for (const [changed, text] of snapshot.sources.texts)
    if (blobs.has(changed) && (await readWorkingText(dir, changed, snapshot.sources.encoding)) !== text)
      dirty.push(changed);
  if (dirty.length > 0)
    lines.push(`Your uncommitted changes to ${listed(dirty)} are not in it, and are as you left them.`);
  if (options.pr) {
    const reason = body.replace(/^(- )?(.*)$/gm, (_, mark = '', words) => mark + MARKDOWN.text(words));
    const description = [reason, formatComparisonMarkdown(comparison).trimEnd(), trailers.join('\n')].join('\n\n');
    const web = workspace.corpus.settings.repository;
    lines.push(await openPullRequest(repository, { branch, title: subject, body: description, web }));
  } else
    lines.push(
      `Look at it with "git show ${quoteForShell(branch)}", or run this again with --pr to open the pull request.`,
    );
  return { accepted: true, branch, commit, text: `${report}\n${lines.join('\n')}\n` };
}

function describeUndecided({ tables }: Comparison): string {
  const open = tables.filter(({ decision }) => decision === 'undecided');
  const shown = open.map(
    (table) =>
      `The table of ${table.id} changes. Is its line still true?\n\n> ${table.line}\n\n${formatTableDiff(table).join('\n')}\n`,
  );
  const keeps = open.map(({ id }) => `  - {op: keep, id: ${JSON.stringify(id)}}`);
  return `${shown.join('\n')}\nAdd a "reword" decision for each of these lines, or keep it:\n\n${keeps.join('\n')}`;
}
