import type { ConfigFiles } from './config/files.ts';
import type { Config } from './config/values.ts';

/** Where a generator was found. Paths are from the content folder. */
export interface Place {
  root: string;
  configFile?: string;
}

export interface Project extends Place {
  /** The config file as data. Empty where there is none. */
  config: Config;
  files: ConfigFiles;
}

/** What a generator would make of a project. */
export interface Plan {
  /** Where it differs from the config file as written. */
  config?: Config;
  /** The folder that it takes its pages from. */
  docs: string;
  /** Its other folders of pages. */
  morePages?: string[];
  /** Other folders that its config names, which pages may include from. */
  named?: string[];
  /** What changes how a page is parsed. */
  options?: Config;
}

export interface GeneratorReader {
  /** Looks for the generator in a folder that holds these names. */
  recognise(folder: string, names: string[], files: ConfigFiles): Place | undefined;
  /** The same, by signs that count only where no generator's config is found. */
  suspect?: GeneratorReader['recognise'];
  plan(project: Project): Plan;
}

/** Recognises a generator by the name of its config file. */
export function byConfigFile(...wanted: string[]): GeneratorReader['recognise'] {
  return (root, names, files) => {
    const configFile = files.find(
      root,
      wanted.filter((name) => names.includes(name)),
    );
    return configFile === undefined ? undefined : { root, configFile };
  };
}

/** The generator's usual folder of pages. Where only the settings name the generator, the pages may lie in the root itself. */
export function usualDocs({ root, configFile, files }: Project, usual: string): string {
  const folder = files.join(root, usual);
  const hasOwnPages = files.list(root).some((name) => /\.mdx?$/.test(name) && !/^[A-Z_-]+\.md$/.test(name));
  return configFile !== undefined || (files.isFolder(folder) && !hasOwnPages) ? folder : root;
}
