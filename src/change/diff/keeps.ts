import { readFile } from 'node:fs/promises';
import { FingerpostError } from '../../model/diagnostic.ts';

const KEEP_TRAILER = 'Keep-line';

/**
 * The ids that a commit message or a description keeps. A trailer counts on any line of its own, because a squash
 * merge leaves trailers in the middle. One inside an HTML comment is a template's example, and does not.
 */
export function findKeptIds(text: string): string[] {
  const visible = text.replace(/<!--.*?-->/gs, '');
  const trailers = visible.matchAll(/^[ \t]*(?:[-*][ \t]+)?`?Keep-line:[ \t]*(\S.*)$/gim);
  return [...trailers].map(([, id = '']) => id.replaceAll('`', '').trim()).filter(Boolean);
}

export function keepTrailer(id: string): string {
  return `${KEEP_TRAILER}: ${id}`;
}

/** The pull request's description: from a file if one is named, else from GitHub's or GitLab's CI. */
export async function readDescription(file: string | undefined, env: NodeJS.ProcessEnv): Promise<string> {
  const path = file ?? env.GITHUB_EVENT_PATH;
  if (!path) return env.CI_MERGE_REQUEST_DESCRIPTION ?? '';
  try {
    const text = await readFile(path, 'utf8');
    return file ? text : String(JSON.parse(text).pull_request?.body ?? '');
  } catch {
    const [source, fault] = file
      ? ['--description', 'cannot be read']
      : ['GITHUB_EVENT_PATH', 'is not an event in JSON'];
    throw new FingerpostError(`${source} names ${path}, which ${fault}.`);
  }
}
