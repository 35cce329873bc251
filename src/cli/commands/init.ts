import { join, relative } from 'node:path';
import { type Command, Option } from 'commander';
import { HOSTS } from '../../change/init/hosts.ts';
import type { InitOptions } from '../../change/init/init.ts';

export function register(command: Command): void {
  command
    .description('Set up a folder: settings, MCP configuration, AGENTS.md and workflows; overwrites nothing')
    .argument('<dir>', 'the content folder: empty, missing, or full of Markdown')
    .option('--from <source>', 'a git URL, tarball or clone to install Fingerpost from (default: where this one is)')
    .option('--pages', 'also write a workflow that publishes the site on GitHub Pages, which is usually public')
    .addOption(
      new Option('--host <name>', 'also write the files that serve the site and /mcp from one deploy').choices(HOSTS),
    )
    .option('--audience <name>', 'the audience that --pages or --host publishes; needed where the map has any')
    .action(run);
}

async function run(dir: string, options: InitOptions): Promise<void> {
  const { init } = await import('../../change/init/init.ts');
  const { LOCAL_MAP } = await import('../../change/init/texts.ts');
  const { quoteForShell } = await import('../../change/shell.ts');
  const { root, files, notes, account } = await init(dir, options);
  const here = (path: string): string => relative('.', join(root, path));
  for (const { path, did } of files) console.log(`${did.padEnd(8)}  ${here(path)}`);
  for (const note of notes) console.log(`\n${note}`);
  const folder = quoteForShell(dir);
  console.log(`
Commit these files. Then:
  fingerpost check ${folder}
  fingerpost build ${folder} --out ${quoteForShell(here(LOCAL_MAP))} --no-site
  fingerpost survey ${folder} --out survey.yaml
  fingerpost suggest ${folder} --out lines.yaml`);
  if (account.length > 0) console.log(`\n${account.join('\n')}`);
}
