import type { Loader } from 'astro/loaders';
import { z } from 'zod';
import type { Corpus, MapNode } from '../model/corpus.ts';
import type { Reference } from '../model/format.ts';
import { frontMatterSchema } from '../model/front-matter.ts';
import { publishedSite } from './bridge.ts';
import { ASTRO_FOLDER, COLLECTION } from './routes.ts';

/** An entry's `data`: the page's front matter, and what the map knows of every node. */
const entrySchema = frontMatterSchema.omit({ redirect_from: true, alias_audiences: true }).extend({
  kind: z.enum(['area', 'document']),
  title: z.string(),
  line: z.string(),
  lang: z.string(),
  parent: z.string().optional(),
  href: z.string(),
});

/**
 * Fills a content collection with the map's nodes. In a project each has its front matter, and its HTML for
 * `render(entry)`. Fingerpost's own pages take both from the site: Astro would copy them to a file and load that again.
 */
export function fingerpostLoader(): Loader & { schema: typeof entrySchema } {
  return {
    name: 'fingerpost',
    schema: entrySchema,
    load: async ({ store, collection, config }) => {
      const site = publishedSite();
      store.clear();
      if (!site) return;
      const inProject = config.srcDir.href !== ASTRO_FOLDER.href;
      site.collected = !site.dev && collection === COLLECTION;
      for (const node of site.corpus.nodes.values()) {
        const { id, kind, title, line, lang, parent } = node;
        const data = { kind, title, line, lang, parent, href: site.href(id) };
        if (!inProject) store.set({ id, data });
        else
          store.set({
            id,
            data: { ...publishKeys(site.corpus, node), ...data },
            rendered: { html: site.libraryLinks(id) + site.body(id).html },
          });
      }
    },
  };
}

/** Front matter with each key that names another page as the map has resolved it, so that none names a hidden one. */
function publishKeys(corpus: Corpus, node: MapNode): Partial<z.infer<typeof entrySchema>> {
  const { redirect_from: _, alias_audiences: __, ...meta } = node.file?.meta ?? {};
  const label = ({ label }: Reference): string => label;
  return {
    ...meta,
    aliases: node.aliases,
    supersedes: meta.supersedes?.flatMap((given) => corpus.resolve(given, node)?.id ?? []),
    sources: node.sources.map(label),
    elsewhere: node.handOffs.map(({ when, go }) => ({ when, go: label(go) })),
    redirect_to: meta.redirect_to && node.livesAt?.label,
  };
}
