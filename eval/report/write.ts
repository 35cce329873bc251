import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { reportHtml } from './html.ts';
import type { Report } from './report.ts';

export function reportJson(report: object): string {
  return `${JSON.stringify(report, undefined, 2)}\n`;
}

/** Returns the page's path. An earlier report stays whole until the new one is. */
export async function writeReport(report: Report, folder: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  for (const [name, text] of Object.entries({ 'report.json': reportJson(report), 'report.html': reportHtml(report) })) {
    const path = join(folder, name);
    await writeFile(`${path}.new`, text);
    await rename(`${path}.new`, path);
  }
  return join(folder, 'report.html');
}
