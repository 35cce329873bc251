import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Diagnostic } from '../../src/model/diagnostic.ts';
import { hasConfig, OLD_URLS, type OldUrl } from './old-urls.ts';
import { Output } from './output.ts';
import { findRawSyntax } from './raw-syntax.ts';

/** How many things were looked at, and a line for each that was wrong. */
export interface Tally {
  total: number;
  faults: string[];
}

export interface SiteMeasurement {
  rawSyntax: Tally;
  links: Tally;
  oldUrls: Tally;
  /** Links and redirects that are not counted, since the copy has no file of that name. */
  leftOut: string[];
  warnings: Diagnostic[];
}

const CLI = join(import.meta.dirname, '../../src/cli/main.ts');

function run(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(`${args[0]} failed:\n${(stdout + stderr).slice(-3000)}`);
  return stdout;
}

/** Builds a copy of a repository in `scratch`, as its user would, and judges the output alone. */
export function measureSite(source: string, generator: string, scratch: string): SiteMeasurement {
  const [dir, out] = [join(scratch, 'in'), join(scratch, 'out')];
  cpSync(source, dir, { recursive: true });
  if (!hasConfig(dir)) writeFileSync(join(dir, 'fingerpost.yaml'), `dialect: ${generator}\n`);
  run('build', dir, '--out', out, '--base', '/');
  const warnings: Diagnostic[] = JSON.parse(run('check', dir, '--format', 'json')).diagnostics;
  const output = new Output(out, '/');
  const old = OLD_URLS[generator]?.(dir) ?? [];
  const leftOut: string[] = [];
  const names = new Set([...globSync('**/*', { cwd: dir }), ...old.map(({ url }) => url)].map(lastName));
  const isLacking = (url: string): boolean =>
    !names.has(lastName(url)) && lastName(url) !== '' && leftOut.push(url) > 0;
  return {
    rawSyntax: tallyRawSyntax(output, dir),
    links: tallyLinks(output, warnings, isLacking),
    oldUrls: tallyOldUrls(output, old, isLacking),
    leftOut,
    warnings,
  };
}

function lastName(url: string): string {
  return basename(url.replace(/[#?].*/, ''))
    .replace(/\.(mdx?|html)$/, '')
    .toLowerCase();
}

function tallyRawSyntax(output: Output, dir: string): Tally {
  const meansBraces = (id: string): boolean =>
    existsSync(join(dir, `${id}.md`)) && readFileSync(join(dir, `${id}.md`), 'utf8').includes('v-pre');
  const pages = [...output.visits].filter(([, { twin }]) => twin);
  const faults = pages.flatMap(([file, { prose }]) => {
    const id = output.idIn(file) ?? '';
    const texts = [prose, output.twinProse(id)].map((text) => (meansBraces(id) ? text.replaceAll('{{', '') : text));
    const raw = texts.map(findRawSyntax).find(Boolean);
    return raw ? `${id}: ${raw}` : [];
  });
  return { total: pages.length, faults };
}

/** The site shows a link that leads nowhere as text, so those are counted from `check`, and the rest by following them. */
function tallyLinks(output: Output, warnings: Diagnostic[], isLacking: (url: string) => boolean): Tally {
  const faults = warnings
    .filter(
      ({ rule, message }) =>
        rule === 'broken-anchor' || (rule === 'broken-link' && !isLacking(/"(.*)"/.exec(message)?.[1] ?? '')),
    )
    .map(({ file, line, message }) => `${file}:${line}: ${message}`);
  let total = faults.length;
  for (const [from, { links, twin }] of output.visits) {
    for (const link of twin ? links.filter((url) => !/^([a-z]+:|\/\/)/i.test(url)) : []) {
      total++;
      const file = output.follow(link, from);
      const anchor = decodeURIComponent(link.split('#')[1] ?? '');
      if (!file || (anchor && output.visits.get(file)?.anchors.has(anchor) === false)) faults.push(`${from}: ${link}`);
    }
  }
  return { total, faults };
}

function tallyOldUrls(output: Output, old: OldUrl[], isLacking: (url: string) => boolean): Tally {
  const counted = old.filter(({ to }) => to === undefined || URL.canParse(to) || !isLacking(to));
  const arrives = (expected: OldUrl): boolean => {
    const file = output.follow(`/${encodeURI(expected.url)}`);
    if (file === undefined) return false;
    if (expected.to !== undefined)
      return file === (URL.canParse(expected.to) ? expected.to : output.follow(`/${expected.to}`));
    const page = expected.file.replace(/\.mdx?$/, '');
    const ids = [page, page.replace(/\/?(index|README)$/, '') || 'index'];
    return ids.includes(output.idIn(file) ?? '');
  };
  return { total: counted.length, faults: counted.filter((url) => !arrives(url)).map(({ url }) => `/${url}`) };
}
