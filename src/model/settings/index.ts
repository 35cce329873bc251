import { z } from 'zod';
import { list, text } from '../fields.ts';
import { SECTION_TYPES } from '../section-types.ts';
import { DIALECT_NAMES } from '../syntax.ts';
import { changeSettings } from './change.ts';
import { checkSettings } from './check.ts';
import { routerSettings } from './router.ts';
import { serverSettings } from './server.ts';
import { siteSettings } from './site.ts';

export const SETTINGS_FILE = 'fingerpost.yaml';

/** The names under which settings are read. */
export const SETTINGS_FILES: readonly string[] = [SETTINGS_FILE, 'fingerpost.yml'];

function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

/** Every key is optional or has a default, so `settingsSchema.parse({})` gives the settings of a bare folder. */
export const settingsSchema = z.object({
  title: text.optional().describe("The map's name. Else the root page's title."),
  description: text.optional().describe('What the map holds, in a sentence.'),
  lang: text
    .regex(/^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i, 'it must be a language tag, such as en or pt-BR')
    .default('en')
    .describe('The language of the documents, as a tag such as en or pt-BR.'),
  url: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("The site's public address."),
  repository: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("The web address of the content's repository."),
  exclude: list.default([]).describe('Glob patterns of files and folders that are not content.'),
  encoding: text
    .refine(isEncoding, 'it must name an encoding, such as windows-1250, shift_jis or gbk')
    .optional()
    .describe('The encoding of files that are not UTF-8, such as windows-1250. Else it is detected, with a warning.'),
  dialect: z
    .enum([...DIALECT_NAMES, 'none'])
    .optional()
    .describe('The generator that the pages were written for, where its files do not show it.'),
  plugins: list
    .default([])
    .describe('Remark plugins to run on every page: packages, or modules by a path that starts with ./'),
  section_types: z
    .partialRecord(z.enum(SECTION_TYPES), list)
    .default({})
    .describe('More headings for each type of section.'),
  ...checkSettings,
  ...routerSettings,
  ...serverSettings,
  ...siteSettings,
  ...changeSettings,
});

export type Settings = z.infer<typeof settingsSchema>;
