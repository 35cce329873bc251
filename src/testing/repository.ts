import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderOf } from './fixtures.ts';

type Contents = Record<string, string | Uint8Array>;

export interface TestRepository {
  root: string;
  /** The content folder: `docs` in the root. */
  dir: string;
  git(...args: string[]): string;
  /** Writes files of the content folder. */
  write(files: Contents): void;
  read(path: string): string;
  commit(message: string): void;
  /** Gives it a bare `origin` that has `main`, and returns that folder. */
  addRemote(): string;
  /** All that a user could notice: refs, HEAD, the index and the working tree. */
  state(): string;
}

/** A real git repository, on `main`, with these files committed in its content folder. */
export function repositoryOf(files: Contents): TestRepository {
  const root = folderOf();
  const dir = join(root, 'docs');
  const git = (...args: string[]): string =>
    execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  const repository: TestRepository = {
    root,
    dir,
    git,
    write(contents) {
      for (const [path, content] of Object.entries(contents)) {
        mkdirSync(dirname(join(dir, path)), { recursive: true });
        writeFileSync(join(dir, path), content);
      }
    },
    read: (path) => readFileSync(join(dir, path), 'utf8'),
    commit(message) {
      git('add', '--all');
      git('commit', '--quiet', '--allow-empty', '--message', message);
    },
    addRemote() {
      const remote = folderOf();
      git('init', '--quiet', '--bare', '--initial-branch=main', remote);
      git('remote', 'add', 'origin', remote);
      git('push', '--quiet', '--set-upstream', 'origin', 'main');
      return remote;
    },
    state: () =>
      [
        git('show-ref', '--head'),
        git('symbolic-ref', 'HEAD'),
        git('status', '--short', '-uall'),
        git('diff'),
        git('diff', '--cached'),
      ].join('\n'),
  };
  git('init', '--quiet', '--initial-branch=main');
  const settings =
    '[user]\nname = Docs team\nemail = docs@example.com\n[commit]\ngpgSign = false\n[core]\nautocrlf = false\n';
  writeFileSync(join(root, '.git/config'), settings, { flag: 'a' });
  repository.write(files);
  repository.commit('Start');
  return repository;
}

/** A page with a title and a written line. */
export function pageOf(title: string, line: string, body = `All about ${title}.`, more = ''): string {
  return `---\ntitle: ${title}\nuse_when: ${line}\n${more && `${more}\n`}---\n\n${body}\n`;
}

/** A small handbook, three levels deep, with every line written. */
export const HANDBOOK: Record<string, string> = {
  'people/index.md': pageOf('People', 'benefits, stipends and leave'),
  'people/leave.md': pageOf(
    'Leave',
    'You want days off',
    'Book leave early. See the [stipend](benefits/us-stipend.md#amount).\n\n## Sickness\n\nCall your manager.\n\n## Holidays\n\nYou have 25 days a year.',
  ),
  'people/benefits/index.md': pageOf('Benefits', 'the technology stipend, by country'),
  'people/benefits/us-stipend.md': pageOf(
    'US technology stipend',
    'You work in the US and buy equipment',
    '## Amount\n\nThe stipend is $1,000 a year, paid with your salary.',
  ),
  'people/benefits/ca-stipend.md': pageOf(
    'Canadian technology stipend',
    'You work in Canada and buy equipment',
    '## Amount\n\nThe stipend is CAD 1,300 a year, paid with your salary.',
  ),
  'travel/index.md': pageOf('Travel', 'trains and hotels'),
  'travel/trains.md': pageOf('Trains', 'You book a rail ticket', 'Book a standard seat.'),
  'travel/hotels.md': pageOf('Hotels', 'You need a room for the night', 'A room may cost $150 a night.'),
};
