import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Day } from '../model/day.ts';
import { isDocumentPath } from '../model/id.ts';
import type { Age, Ages } from '../model/sources.ts';

interface Change {
  /** Null in a shallow clone's oldest commits, which seem to add every file. */
  day: Day | null;
  status: string;
  path: string;
  renamedFrom?: string;
}

/** When each document was added and last changed, from one pass over git's history. Without git, nothing is known. */
export async function loadAges(dir: string): Promise<Ages> {
  const git = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)('git', args, { cwd: dir, maxBuffer: 2 ** 29 - 24 })).stdout;
  try {
    const [prefix = '', shallowFile = ''] = (await git('rev-parse', '--show-prefix', '--git-path', 'shallow')).split(
      '\n',
    );
    const shallow = await readFile(resolve(dir, shallowFile), 'utf8').catch(() => '');
    // The whole repository's documents, so that a file moved into the content folder keeps its history.
    const log = await git(
      ...['-c', 'log.showSignature=false', '-c', 'log.showRoot=true', '-c', 'diff.relative=false', 'log'],
      ...['--date-order', '--name-status', '--find-renames', '-l0', '-z', '--format=%x01%H %as', '--'],
      ...['md', 'mdx', 'markdown'].map((extension) => `:(top,icase)*.${extension}`),
    );
    return agesFrom(changesIn(log, shallow), prefix);
  } catch {
    return new Map();
  }
}

function* changesIn(log: string, shallow: string): Generator<Change> {
  const fields = log.split('\0');
  let day: Day | null = null;
  for (let index = 0; index < fields.length; ) {
    const field = (fields[index++] ?? '').trim();
    if (field.startsWith('\x01')) {
      const [commit = '', date = null] = field.slice(1).split(' ');
      day = shallow.includes(commit) ? null : date;
    } else if (field !== '') {
      const renamedFrom = field.startsWith('R') ? fields[index++] : undefined;
      yield { day, status: field, path: fields[index++] ?? '', ...(renamedFrom && { renamedFrom }) };
    }
  }
}

/** Reads changes newest first, following each file back through its earlier names to the commit that added it. */
function agesFrom(changes: Iterable<Change>, prefix: string): Ages {
  const ages: Ages = new Map();
  /** By a file's name at this point in history. Null once its story is told: an older file of that name is another. */
  const followed = new Map<string, Age | null>();
  for (const { day, status, path, renamedFrom } of changes) {
    if (!followed.has(path)) {
      const current = path.startsWith(prefix) && isDocumentPath(path) && status !== 'D';
      const age = current ? { added: null, changed: null } : null;
      if (age) ages.set(path.slice(prefix.length), age);
      followed.set(path, age);
    }
    const age = followed.get(path);
    if (!age) continue;
    // A move alone changes nothing that a reader sees.
    if (status !== 'R100' && day && day > (age.changed ?? '')) age.changed = day;
    if (status === 'A') age.added = day;
    if (status === 'A' || renamedFrom) followed.set(path, null);
    if (renamedFrom) followed.set(renamedFrom, age);
  }
  return ages;
}
