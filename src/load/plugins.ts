import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';
import type { Root } from 'mdast';
import { type Processor, unified } from 'unified';
import { VFile } from 'vfile';
import { parseCorpus } from '../corpus/corpus.ts';
import { parseFile, transformTree } from '../markdown/file.ts';
import type { Corpus } from '../model/corpus.ts';
import { type Diagnostic, FingerpostError } from '../model/diagnostic.ts';
import type { ParsedFile } from '../model/parsed-file.ts';
import { SETTINGS_FILE } from '../model/settings.ts';

/** The corpus after the remark plugins that its settings name have run on each published page. This runs users' code. */
export async function runPlugins(corpus: Corpus, dir: string, parse = parseFile): Promise<Corpus> {
  const { settings, sources, audience, nodes } = corpus;
  const processor = await loadPlugins(settings.plugins, dir);
  const changed = new Map<string, ParsedFile>();
  for (const { file } of nodes.values()) {
    if (!file) continue;
    const data = { frontmatter: file.meta };
    const page = new VFile({ cwd: resolve(dir), path: file.path, value: sources.texts.get(file.path), data });
    const result = await transformTree(file, (tree) => processor.run(tree, page) as Promise<Root>).catch((error) => {
      if (!page.messages.includes(error)) page.message(`A plugin failed on this page: ${error.message}`).fatal = true;
      return file;
    });
    const problems = page.messages.map(({ fatal, line = 1, column = 1, reason, source }): Diagnostic => {
      const hint = `Mend the page, or take ${source ?? 'the plugin'} out of \`plugins\` in ${SETTINGS_FILE}.`;
      const severity = fatal ? 'error' : 'warning';
      return { rule: 'plugin', severity, file: file.path, line, column, message: reason, hint };
    });
    changed.set(file.path, { ...result, problems: [...result.problems, ...problems] });
  }
  return parseCorpus(sources, { audience, parse: (path, ...rest) => changed.get(path) ?? parse(path, ...rest) });
}

async function loadPlugins(names: string[], dir: string): Promise<Processor> {
  const processor = unified();
  for (const name of names) {
    try {
      const { default: plugin } = await import(resolveImport(name, pathToFileURL(join(dir, SETTINGS_FILE)).href));
      if (!plugin) throw new Error('it has no default export');
      processor.use(plugin);
    } catch (error) {
      throw new FingerpostError(
        `${join(dir, SETTINGS_FILE)}: the plugin "${name}" cannot be loaded: ${(error as Error).message}. Install the package in or above that folder, or give a path that starts with ./`,
      );
    }
  }
  return processor.freeze();
}
