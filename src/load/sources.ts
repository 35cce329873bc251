import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import { parseSettings } from '../corpus/settings.ts';
import { type Diagnostic, FILE_START, FingerpostError } from '../model/diagnostic.ts';
import { isDocumentPath } from '../model/id.ts';
import { LIMITS } from '../model/limits.ts';
import { QUESTION_FILES } from '../model/questions.ts';
import { SETTINGS_FILES } from '../model/settings.ts';
import type { Sources } from '../model/sources.ts';
import { UNKNOWN_SYNTAX } from '../model/syntax.ts';
import { type Decoded, decodeText } from './decode.ts';
import { listFiles, unreadable, whyNotFollowed } from './files.ts';
import { findGenerator } from './generators/find.ts';
import { includeReader } from './includes.ts';
import { findUnlisted } from './unlisted.ts';

export interface LoadOptions {
  /** Absolute paths that are not content, such as the output folder. */
  skip?: string[];
}

/** Reads a content folder. Whatever is wrong inside it comes back in `problems`. */
export async function loadSources(dir: string, { skip = [] }: LoadOptions = {}): Promise<Sources> {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new FingerpostError(`${dir} is not a folder. Give the folder that holds the Markdown files.`);
  }
  const root = realpathSync(dir);
  const skipped = skip.filter(existsSync).map((path) => relative(root, realpathSync(path)).replaceAll(sep, '/'));
  const settingsFile = SETTINGS_FILES.find((name) => whyNotFollowed(root, name, false) === undefined);
  const { encoding, dialect } = parseSettings(settingsFile && readText(root, settingsFile).text).settings;
  const read = (path: string): Decoded => readText(root, path, encoding);
  const found = dialect === 'none' ? undefined : findGenerator(root, { dialect, readText: (path) => read(path).text });
  const excluded = excluder(settingsFile && read(settingsFile).text);
  const listing = listFiles(root, (path) => skipped.includes(path) || excluded(path));
  const { paths, problems } = listing;

  const sources: Sources = { texts: new Map(), assets: paths.filter((path) => !isTextSource(path)), problems };
  const textPaths = paths.filter(isTextSource);
  const firstTooMany = textPaths.filter(isDocumentPath)[LIMITS.documents];
  if (firstTooMany) {
    const message = `The folder is past the limit of ${LIMITS.documents.toLocaleString('en')} documents.`;
    problems.push(limitProblem(firstTooMany, message, 'Split it into several maps, and serve them together.'));
    return sources;
  }
  for (const path of textPaths) {
    const { text, problems: own } = read(path);
    if (text !== undefined) sources.texts.set(path, text);
    problems.push(...own);
  }
  const syntax = found?.syntax ?? (dialect && { ...UNKNOWN_SYNTAX, dialect });
  const readFile = includeReader(root, found?.sourceRoot ?? root, (path) => read(path).text);
  return {
    ...sources,
    encoding,
    syntax,
    generator: found?.generator,
    readFile,
    ...findUnlisted(root, listing, (path) => read(path).text),
  };
}

/** Whether a file is read as text. All others are images and attachments. */
export function isTextSource(path: string): boolean {
  return isDocumentPath(path) || SETTINGS_FILES.includes(path) || QUESTION_FILES.includes(path);
}

/** Returns what tells whether the settings exclude a file or folder. */
export function excluder(settingsText: string | undefined): (path: string) => boolean {
  const patterns = parseSettings(settingsText).settings.exclude.map((pattern) => pattern.replace(/^\.?\/|\/$/g, ''));
  const matches = picomatch(patterns.filter(Boolean));
  return (path) => !SETTINGS_FILES.includes(path) && matches(path.normalize('NFC'));
}

function readText(root: string, path: string, encoding?: string): Decoded {
  try {
    if (statSync(join(root, path)).size <= LIMITS.fileBytes)
      return decodeText(path, readFileSync(join(root, path)), encoding);
    const message = `The file is past the limit of ${LIMITS.fileBytes / 1024 / 1024} MB.`;
    return { problems: [limitProblem(path, message, 'Split it into several documents.')] };
  } catch (error) {
    return { problems: [unreadable(path, error)] };
  }
}

function limitProblem(file: string, message: string, hint: string): Diagnostic {
  return { ...FILE_START, rule: 'limit', severity: 'error', file, message, hint };
}
