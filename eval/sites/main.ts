// Builds other generators' sites unedited, and counts raw syntax, broken links and lost URLs in what comes out.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { countEach } from '../../src/model/count.ts';
import { measureSite, type Tally } from './measure.ts';
import { OLD_URLS } from './old-urls.ts';

const program = new Command('npm run eval:sites --')
  .description("build other generators' sites, and print a table of what was carried over")
  .argument('<sites...>', `each as GENERATOR=FOLDER, where the generator is one of ${Object.keys(OLD_URLS).join(', ')}`)
  .option('--verbose', 'list each fault, and each link that was left out')
  .parse();

const share = ({ total, faults }: Tally): string =>
  `${(Math.floor(1000 * (1 - faults.length / total)) / 10).toFixed(1)}% of ${total.toLocaleString('en')}`;

console.log(
  '| Site | Pages with raw syntax | Links that resolve | Old URLs kept | Left out | Warnings |\n|---|---|---|---|---|---|',
);
for (const site of program.args) {
  const [, generator = '', dir = ''] = /^(\w+)=(.+)$/.exec(site) ?? [];
  if (!Object.hasOwn(OLD_URLS, generator))
    program.error(`"${site}" is not GENERATOR=FOLDER. See --help.`, { exitCode: 2 });
  const scratch = mkdtempSync(join(tmpdir(), 'fingerpost-site-'));
  try {
    const { rawSyntax, links, oldUrls, leftOut, warnings } = measureSite(dir, generator, scratch);
    const rules = [...countEach(warnings.map(({ rule }) => rule))].map(([rule, count]) => `${count} ${rule}`);
    const raw = `${rawSyntax.faults.length} of ${rawSyntax.total.toLocaleString('en')}`;
    console.log(`| ${[generator, raw, share(links), share(oldUrls), leftOut.length, rules.join(', ')].join(' | ')} |`);
    const lists = { raw: rawSyntax.faults, link: links.faults, url: oldUrls.faults, 'left out': leftOut };
    if (program.opts().verbose)
      for (const [kind, lines] of Object.entries(lists))
        for (const line of lines) console.error(`${generator} ${kind}: ${line}`);
    if (
      rawSyntax.faults.length > rawSyntax.total / 100 ||
      links.faults.length > links.total / 100 ||
      oldUrls.faults.length > oldUrls.total / 20
    )
      process.exitCode = 1;
  } catch (error) {
    console.log(`| ${generator} | not measured | | | | |`);
    console.error((error as Error).message);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
