import { realpath, stat } from 'node:fs/promises';
import { FingerpostError } from '../../model/diagnostic.ts';
import { nearest } from '../../text/nearest.ts';
import { askGit, git } from './run.ts';

/** A content folder's place in its repository. */
export interface Repository {
  root: string;
  /** The content folder from the root, ending in a slash; empty when they are the same. */
  prefix: string;
}

export async function findRepository(dir: string): Promise<Repository> {
  if (!(await stat(dir).catch(() => undefined))?.isDirectory()) throw new FingerpostError(`${dir} is not a folder.`);
  const cwd = await realpath(dir);
  try {
    const [root = '', prefix = ''] = (await git(cwd, ['rev-parse', '--show-toplevel', '--show-prefix'])).split('\n');
    return { root, prefix };
  } catch (error) {
    if (!/not a git repository/i.test((error as Error).message)) throw error;
    throw new FingerpostError(
      `${dir} is not in a git repository. Run "git init" there or above it, and commit the pages.`,
    );
  }
}

export function resolveCommit({ root }: Repository, ref: string): Promise<string | undefined> {
  return askGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
}

export async function resolveHead(repository: Repository): Promise<string> {
  const head = await resolveCommit(repository, 'HEAD');
  if (!head) throw new FingerpostError('The repository has no commit yet. Commit the pages first.');
  return head;
}

const DEEPEN = 'Run "git fetch --unshallow"; in GitHub Actions, give actions/checkout "fetch-depth: 0".';

/** The commit where the current branch left `ref`. */
export async function findMergeBase(repository: Repository, ref: string): Promise<string> {
  const { root } = repository;
  const head = await resolveHead(repository);
  const commit = await resolveCommit(repository, ref);
  const base = commit && (await askGit(root, ['merge-base', commit, head]));
  if (base) return base;
  const shallow = (await git(root, ['rev-parse', '--is-shallow-repository'])) === 'true';
  if (commit) {
    throw new FingerpostError(
      shallow
        ? `This is a shallow clone, and the commit where HEAD left ${ref} is not in it. ${DEEPEN}`
        : `HEAD and ${ref} have no commit in common. Give --base the branch that this one will be merged into.`,
    );
  }
  const refs = (await git(root, ['for-each-ref', '--format=%(refname:short)', 'refs/heads', 'refs/remotes'])).split(
    '\n',
  );
  const [near] = nearest(ref, refs);
  const branch = ref.replace(/^origin\//, '');
  const fetch = `git fetch origin ${branch}:refs/remotes/origin/${branch}`;
  const fixes = [
    near && `Did you mean ${near}?`,
    /^[\w./-]+$/.test(ref) && `To fetch a branch, run "${fetch}" and use --base origin/${branch}.`,
    shallow && `This is also a shallow clone. ${DEEPEN}`,
  ];
  throw new FingerpostError([`git does not know "${ref}".`, ...fixes].filter(Boolean).join(' '));
}
