import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { say } from '../../../scripts/launcher/child.js';
import { ROOT } from '../../../scripts/launcher/places.js';
import { killPrograms, type Program, type ProgramOptions, start, succeeded } from './program.ts';

const PACKAGE_SOURCES = [
  'src',
  'mcp',
  'vectors',
  'scripts',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.build.json',
];

/** A scratch folder with a compiled Fingerpost. Whatever runs from it keeps its caches, logs and temporary files there. */
export class Workspace {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'fingerpost-bench-')));
  readonly env: Record<string, string>;
  /** Holds dist/ and scripts/cli.js, as an installed package does. */
  readonly packageDir: string;

  private constructor(packageDir?: string) {
    this.packageDir = packageDir ?? join(this.root, 'package');
    const inherited = Object.entries(process.env).filter(([name]) => !/^(FINGERPOST_|NODE_|FORCE_COLOR)/.test(name));
    this.env = {
      ...(Object.fromEntries(inherited) as Record<string, string>),
      TMPDIR: this.empty('tmp'),
      FINGERPOST_CACHE: this.empty('cache'),
      FINGERPOST_WALKS_DIR: this.empty('walks'),
      // The installed command turns on Node's cache of compiled code, so every peer that runs on Node gets it too.
      NODE_COMPILE_CACHE: this.empty('compiled'),
      NO_COLOR: '1',
      NO_UPDATE_NOTIFIER: '1',
      ASTRO_TELEMETRY_DISABLED: '1',
      ASTRO_DISABLE_UPDATE_CHECK: 'true',
    };
    process.once('exit', () => {
      killPrograms();
      rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** Compiles this checkout, unless given the folder of a package that is compiled already. */
  static async open(packageDir?: string): Promise<Workspace> {
    const workspace = new Workspace(packageDir);
    if (packageDir) return workspace;
    say('Compiling Fingerpost.');
    const copy = workspace.packageDir;
    for (const name of PACKAGE_SOURCES) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    await succeeded(workspace.start([process.execPath, 'scripts/build.ts'], { cwd: copy }));
    return workspace;
  }

  get cli(): string {
    return join(this.packageDir, 'scripts/cli.js');
  }

  /** Makes an empty folder, in place of any earlier one of that name. */
  empty(name: string): string {
    const folder = join(this.root, name);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  start(command: string[], options: Partial<ProgramOptions> = {}): Program {
    return start(command, { cwd: this.root, ...options, env: { ...this.env, ...options.env } });
  }

  fingerpost(args: string[], options?: Partial<ProgramOptions>): Program {
    return this.start([process.execPath, this.cli, ...args], options);
  }
}
