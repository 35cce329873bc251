import { type Note, watchFields } from '../compile/traces.ts';
import { watchMap } from '../compile/watch-map.ts';
import type { Site } from './site.ts';

/** Its answer is never the same twice. */
export const ANYTHING = 'anything else';
/** Fields that are the same for every page. `frame` is the question that stands for them. */
export const SHARED = [
  'base',
  'front',
  'health',
  'dev',
  'searchParts',
  'brand',
  'links',
  'hasTopics',
  'home',
  'fileHref',
  'repository',
  'wording',
  'wordingFor',
] as const;

/** The site as a page's components see it, noting each question that they ask. */
export function watchSite(site: Site, note: Note): Site {
  const other = (): void => note(ANYTHING);
  const noting =
    <Rest extends unknown[], Value>(kind: string, read: (name: string, ...rest: Rest) => Value) =>
    (name: string, ...rest: Rest): Value => {
      note(`${kind} ${name}`);
      return read(name, ...rest);
    };
  const watchGet = <Value>(kind: string, values: Map<string, Value>): Map<string, Value> =>
    watchFields(values, { get: noting(kind, (name) => values.get(name)) }, other);
  const { settings, editions, nodes } = site.corpus;
  return watchFields(
    site,
    {
      ...Object.fromEntries(SHARED.map((field) => [field, site[field]])),
      corpus: watchFields(site.corpus, { settings, editions, nodes: watchGet('node', nodes) }, other),
      map: watchMap(site.map, note),
      backlinks: watchGet('backlinks', site.backlinks),
      hues: watchGet('hue', site.hues),
      topics: watchGet('topic', site.topics),
      node: noting('node', (id) => site.node(id)),
      row: noting('row', (id) => site.row(id)),
      place: noting('place', site.place),
      publicUrl: noting('address', site.publicUrl),
      libraryLinks: noting('body', site.libraryLinks),
      body: noting('body', (id) => {
        // What a page's code imports is known only to the bundler.
        if (site.body(id).program) other();
        return site.body(id);
      }),
      href: (page, anchor) =>
        (typeof page === 'string' ? noting('address', site.href) : site.href)(page as string, anchor),
      link: (reference) => {
        if (reference.id) note(`node ${reference.id}`);
        return site.link(reference);
      },
    },
    other,
  );
}
