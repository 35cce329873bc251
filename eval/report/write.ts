import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { reportHtml } from './html.ts';
import type { Report } from './report.ts';

export function reportJson(report: object): string {
  return `${JSON.stringify(report, undefined, 2)}\n`;
}

/** Returns the page's path. An earlier report stays whole until the new one is. */
export async function writeReport(report: Report, folder: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  await writeFileAtomic(join(folder, 'report.json'), reportJson(report));
  await writeFileAtomic(join(folder, 'report.html'), reportHtml(report));
  return join(folder, 'report.html');
}
