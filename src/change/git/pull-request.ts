import { FingerpostError } from '../../model/diagnostic.ts';
import { encodePath } from '../../model/paths.ts';
import type { Repository } from './repository.ts';
import { askGit, git, run } from './run.ts';

export interface PullRequest {
  branch: string;
  title: string;
  body: string;
  /** The repository's web address from the settings, for a remote that has none. */
  web?: string;
}

/** Where a pull request would go. Asked before the commit is made, so that a missing remote changes nothing. */
export async function findDestination({ root }: Repository): Promise<{ remote: string; base?: string }> {
  const base = await askGit(root, ['symbolic-ref', '--quiet', '--short', 'HEAD']);
  const remotes = (await git(root, ['remote'])).split('\n').filter(Boolean);
  const preferred = [
    await askGit(root, ['config', 'remote.pushDefault']),
    base && (await askGit(root, ['config', `branch.${base}.remote`])),
    'origin',
  ];
  const remote = preferred.find((name) => name && remotes.includes(name)) ?? remotes[0];
  if (!remote) throw new FingerpostError('--pr needs a remote to push to. Add one with "git remote add origin URL".');
  return { remote, base };
}

/** Pushes the branch, and opens the pull request through `gh`. Returns what to tell the user. */
export async function openPullRequest(
  repository: Repository,
  { branch, title, body, web }: PullRequest,
): Promise<string> {
  const { root } = repository;
  const { remote, base } = await findDestination(repository);
  const ref = `refs/heads/${branch}`;
  const pushed = await run('git', root, ['push', '--set-upstream', remote, `${ref}:${ref}`]);
  if (!pushed?.succeeded) {
    throw new FingerpostError(
      `The commit is on the branch ${branch}, but the push to ${remote} failed. Run the same command again once this is mended:\n${pushed?.stderr}`,
    );
  }
  const args = ['pr', 'create', '--head', branch, ...(base ? ['--base', base] : []), '--title', title];
  const opened = await run('gh', root, [...args, '--body-file', '-'], { input: body });
  if (opened?.succeeded) return `Opened ${opened.stdout.toString().trim()}`;
  const address = toWebAddress(await git(root, ['config', `remote.${remote}.url`])) ?? web;
  const why = opened ? `gh could not open the pull request: ${opened.stderr}` : 'gh is not installed.';
  const where = address
    ? `Open the pull request at ${makeCompareUrl(address, branch, base)}`
    : 'Open the pull request on its host. With "repository" in fingerpost.yaml, its address is printed here.';
  return `Pushed ${branch} to ${remote}. ${why}\n${where}`;
}

/** A remote's page on the web, without the user name or token that its URL may carry. */
export function toWebAddress(remote: string): string | undefined {
  const url = URL.parse(remote.replace(/^(?:[^@/]+@)?([^:/]{2,}):(?!\/\/)\/?/, 'ssh://$1/'));
  if (!url?.hostname) return undefined;
  const origin = /^https?:$/.test(url.protocol) ? url.origin : `https://${url.hostname}`;
  return origin + url.pathname.replace(/(\.git)?\/*$/, '');
}

export function makeCompareUrl(web: string, branch: string, base: string | undefined): string {
  const home = web.replace(/\/(-\/)?(tree|blob)\/.*$|(\.git)?\/*$/, '');
  if (/gitlab/.test(new URL(home).hostname)) {
    const query = { 'merge_request[source_branch]': branch, ...(base && { 'merge_request[target_branch]': base }) };
    return `${home}/-/merge_requests/new?${new URLSearchParams(query)}`;
  }
  return `${home}/compare/${base ? `${encodePath(base)}...` : ''}${encodePath(branch)}?expand=1`;
}
