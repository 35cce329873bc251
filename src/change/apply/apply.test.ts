import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { sourceHash } from '../../markdown/file.ts';
import { folderOf, runCli } from '../../testing/fixtures.ts';
import { HANDBOOK, repositoryOf } from '../../testing/repository.ts';
import { makeCompareUrl, toWebAddress } from '../git/pull-request.ts';
import { applyChangeSet } from './apply.ts';

const CREATE = { op: 'create', id: 'travel/cars', title: 'Cars', line: 'You drive', body: 'Drive with care.' };
const KEEP = { op: 'keep', id: 'travel' };
const GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();

const setOf = (decisions, more) => JSON.stringify({ why: 'Add a page on cars', decisions, ...more }, null, 1);
const apply = ({ dir }, decisions, options, more) =>
  applyChangeSet(dir, { name: 'set.json', text: setOf(decisions, more) }, options);

/** A folder to be the whole PATH: git, and these shell scripts. */
function pathWith(scripts) {
  const bin = folderOf(
    Object.fromEntries(
      Object.entries(scripts).map(([name, script]) => [name, `#!/bin/sh\nPATH='${process.env.PATH}'\n${script}\n`]),
    ),
  );
  for (const name of Object.keys(scripts)) chmodSync(join(bin, name), 0o755);
  if (!scripts.git) symlinkSync(GIT, join(bin, 'git'));
  return bin;
}

afterEach(() => vi.unstubAllEnvs());

describe('apply', () => {
  it('makes one commit on a new branch, and leaves uncommitted work alone', async () => {
    const repository = repositoryOf(HANDBOOK);
    const { git } = repository;
    repository.write({ 'people/leave.md': 'staged', 'notes.md': 'untracked' });
    git('add', 'docs/people/leave.md');
    repository.write({ 'travel/hotels.md': 'unstaged' });
    const before = repository.state();
    const { branch, commit, text } = await apply(repository, [
      CREATE,
      { op: 'learn', id: 'travel/hotels', topic: 'Lodging' },
      KEEP,
    ]);
    expect(repository.state().replace(`${commit} refs/heads/${branch}\n`, '')).toBe(before);
    expect(git('log', '--format=%s', `main..${branch}`)).toBe('Add a page on cars');
    expect(git('diff', '--name-status', 'main', branch)).toBe('A\tdocs/travel/cars.md\nM\tdocs/travel/hotels.md');
    expect(git('log', '-1', '--format=%(trailers)', branch)).toMatch(/^Keep-line: travel\nChange-set: \w+$/);
    expect(text).toContain('uncommitted changes to travel/hotels.md are not in it');
  });

  it('keeps untouched bytes, modes and binary files', async () => {
    const page = '\ufeff---\r\n# note\r\nuseWhen:   old  # why\r\n---\r\n\r\n*  odd   spacing \r\n![p](p.png)';
    const repository = repositoryOf({ 'a/b/page.md': page, 'a/b/p.png': Uint8Array.of(0, 255, 13, 10) });
    chmodSync(join(repository.dir, 'a/b/page.md'), 0o755);
    repository.commit('Mode');
    const { branch } = await apply(repository, [
      { op: 'reword', id: 'a/b/page', line: 'new' },
      { op: 'move', id: 'a/b', to: 'a/c' },
    ]);
    expect(repository.git('show', `${branch}:docs/a/c/page.md`)).toBe(
      page.replace('old  # why', 'new  # why\r\naliases: [a/b/page]'),
    );
    expect(repository.git('ls-tree', branch, 'docs/a/c/page.md')).toMatch(/^100755/);
    expect(repository.git('rev-parse', `${branch}:docs/a/c/p.png`)).toBe(
      repository.git('rev-parse', 'main:docs/a/b/p.png'),
    );
  });

  it.each([
    [
      'an undecided line, even under an advisory gate',
      [CREATE],
      /table of travel changes.*\{op: keep, id: "travel"\}/s,
    ],
    [
      'a line undecided one level up',
      [{ op: 'reword', id: 'people/benefits', line: 'stipends' }],
      /table of people changes/,
    ],
    [
      'a late decision that fails',
      [CREATE, KEEP, { op: 'delete', id: 'travel/train' }],
      /set\.json:\d+.*Did you mean "travel\/trains"/s,
    ],
    ['a result with an error', [{ op: 'test', question: 'zebra', gold: 'travel/trains' }], /would cause.*route-test/s],
    ['a set that changes nothing', [KEEP], /change no file/],
    ['a path out of the folder', [{ ...CREATE, id: '../cars' }], /leaves the content folder/],
  ])('changes nothing for %s', async (_, decisions, said) => {
    const repository = repositoryOf({ ...HANDBOOK, 'fingerpost.yaml': 'gate: advisory' });
    const before = repository.state() + repository.git('count-objects');
    expect(await apply(repository, decisions)).toEqual({ accepted: false, text: expect.stringMatching(said) });
    expect(repository.state() + repository.git('count-objects')).toBe(before);
  });

  it('is not stopped by an error that was there before', async () => {
    const repository = repositoryOf({ ...HANDBOOK, 'people/broken.md': '---\ntitle: "open\n---\n' });
    const { accepted, text } = await apply(repository, [CREATE, KEEP]);
    expect([accepted, text]).toEqual([true, expect.stringContaining('people/broken.md')]);
  });

  it('writes through no link', async () => {
    const repository = repositoryOf(HANDBOOK);
    const outside = folderOf();
    symlinkSync(outside, join(repository.dir, 'out'));
    symlinkSync('travel', join(repository.dir, 'trips'));
    repository.commit('Links');
    expect((await apply(repository, [{ ...CREATE, id: 'out', kind: 'area' }])).text).toMatch(/out is a symbolic link/);
    expect((await apply(repository, [{ op: 'learn', id: 'trips/trains', topic: 'Rail' }])).text).toMatch(
      /trips is a symbolic link/,
    );
    expect(readdirSync(outside)).toEqual([]);
  });

  it('refuses a set whose files have changed, committed or not', async () => {
    const repository = repositoryOf(HANDBOOK);
    const files = { 'travel/trains.md': sourceHash(HANDBOOK['travel/trains.md']) };
    const attempt = () =>
      apply(repository, [{ op: 'write', id: 'travel/trains', body: 'New' }], { dryRun: true }, { files });
    const before = repository.state() + repository.git('count-objects');
    expect(await attempt()).toMatchObject({
      accepted: true,
      text: expect.stringMatching(/-Book a standard seat\.\n\+New/),
    });
    expect(repository.state() + repository.git('count-objects')).toBe(before);
    repository.write({ 'travel/trains.md': 'Edited' });
    expect((await attempt()).text).toMatch(/trains\.md has changed since/);
    repository.commit('Edit');
    expect((await attempt()).text).toMatch(/trains\.md has changed since/);
  });

  it("finds its own earlier commit, and takes nobody else's branch", async () => {
    const repository = repositoryOf(HANDBOOK);
    const { commit } = await apply(repository, [CREATE, KEEP]);
    expect(await apply(repository, [CREATE, KEEP])).toMatchObject({
      commit,
      text: expect.stringContaining('Already committed'),
    });
    await expect(apply(repository, [CREATE, KEEP], { branch: 'main' })).rejects.toThrow(/exists/);
    await expect(apply(repository, [CREATE, KEEP], { branch: 'a..b' })).rejects.toThrow(/cannot be the name/);
  });
});

describe('apply --pr', () => {
  it('pushes, and hands gh the report and the trailers', async () => {
    const repository = repositoryOf(HANDBOOK);
    const [remote, log] = [repository.addRemote(), join(folderOf(), 'log')];
    vi.stubEnv('PATH', pathWith({ gh: `{ echo "$@"; cat; } > '${log}'; echo https://git.example.com/t/h/pull/7` }));
    const { branch, commit, text } = await apply(repository, [CREATE, KEEP], { pr: true });
    expect(text).toContain('Opened https://git.example.com/t/h/pull/7');
    expect(repository.git('--git-dir', remote, 'rev-parse', branch)).toBe(commit);
    expect(readFileSync(log, 'utf8')).toMatch(
      /^pr create --head \S+ --base main --title Add a page on cars .*### Fingerpost.*\nKeep-line: travel\n/s,
    );
  });

  it.each([
    [{}, 'gh is not installed'],
    [{ gh: 'echo not logged in >&2; exit 4' }, 'not logged in'],
  ])('prints the compare URL with %j', async (scripts, why) => {
    const repository = repositoryOf({ ...HANDBOOK, 'fingerpost.yaml': 'repository: https://git.example.com/t/h' });
    repository.addRemote();
    vi.stubEnv('PATH', pathWith(scripts));
    const { branch, text } = await apply(repository, [CREATE, KEEP], { pr: true });
    expect(text).toContain(why);
    expect(text).toContain(`https://git.example.com/t/h/compare/main...${branch}?expand=1`);
  });

  it('changes nothing when there is no remote', async () => {
    const repository = repositoryOf(HANDBOOK);
    const before = repository.state();
    await expect(apply(repository, [CREATE, KEEP], { pr: true })).rejects.toThrow(/needs a remote/);
    expect(repository.state()).toBe(before);
  });

  it("spells a remote's address without its credentials", () => {
    for (const remote of [
      'git@git.example.com:t/h.git',
      'ssh://git@git.example.com:2222/t/h.git',
      'https://user:token@git.example.com/t/h/',
    ]) {
      expect(toWebAddress(remote)).toBe('https://git.example.com/t/h');
    }
    expect(makeCompareUrl('https://gitlab.example.com/t/h', 'b', 'main')).toContain('/t/h/-/merge_requests/new?');
  });
});

describe('a kill during apply', () => {
  it('could find the repository in only two states, after any of its git commands', async () => {
    const repository = repositoryOf(HANDBOOK);
    const log = join(folderOf(), 'states');
    const look = `{ git show-ref --head; cksum < .git/index; find . -path ./.git/objects -prune -o -type f -print; cat docs/*/*.md; } | cksum >> '${log}'`;
    execFileSync('sh', ['-c', look], { cwd: repository.root });
    vi.stubEnv('PATH', pathWith({ git: `git "$@"; code=$?; cd '${repository.root}'; ${look}; exit $code` }));
    await apply(repository, [CREATE, KEEP]);
    const states = readFileSync(log, 'utf8').trim().split('\n');
    expect(states.length).toBeGreaterThan(10);
    expect(new Set(states.slice(0, -1))).toEqual(new Set([states[0]]));
    expect(states.at(-1)).not.toBe(states[0]);
  });

  it.each([
    ['update-index', 0],
    ['commit-tree', 0],
    ['update-ref', 1],
  ])('after %s leaves %i commits, and the next run finishes', async (step, commits) => {
    const repository = repositoryOf(HANDBOOK);
    const env = {
      TMPDIR: folderOf(),
      PATH: pathWith({ git: `git "$@"; code=$?; [ "$1" = ${step} ] && kill -KILL $PPID; exit $code` }),
    };
    const { code } = await runCli(['apply', repository.dir, '-'], { env, input: setOf([CREATE, KEEP]) });
    const added = () => Number(repository.git('rev-list', '--count', '--all', '^main'));
    expect([code, added(), repository.git('status', '--short')]).toEqual([null, commits, '']);
    repository.git('fsck', '--strict');
    expect([(await apply(repository, [CREATE, KEEP])).accepted, added()]).toEqual([true, 1]);
  });
});
