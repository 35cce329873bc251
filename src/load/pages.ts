import { parseFrontMatter } from '../markdown/front-matter/read.ts';
import type { GeneratorProject } from '../model/generator.ts';
import { isDocumentPath } from '../model/id.ts';

/** A file with one of these was written for the map, wherever its generator would look. */
const OWN_KEYS = ['use_when', 'conditions', 'applies_to', 'supersedes', 'effective', 'elsewhere', 'aliases'] as const;

/** Whether a Markdown file is a page of a generator's site, or of the map alone. */
export function isPage(path: string, project: GeneratorProject | undefined, read: () => string | undefined): boolean {
  const role = project && isDocumentPath(path) ? project.classify(path) : 'page';
  if (role !== 'unlisted') return role === 'page';
  const text = read() ?? '';
  const { meta, body, problems } = parseFrontMatter(path, text);
  // Only a page's restriction is applied, so a file that may state one stays a page.
  if (/^\W*audience/im.test(problems.length > 0 ? text : text.slice(0, text.length - body.length))) return true;
  return role === 'unlisted' && OWN_KEYS.some((key) => meta[key] !== undefined);
}
