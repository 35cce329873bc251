import type { Corpus, MapNode } from '../../model/corpus.ts';
import { ROOT_ID, TOPICS_ID } from '../../model/id.ts';
import { HEALTH_ID, REPLAY_ID } from '../routes.ts';
import type { HeaderLink, Site } from '../site.ts';

/** The site's own pages, then the links of the settings. */
export function listHeaderLinks(site: Site): HeaderLink[] {
  const { wording } = site;
  const own = [
    site.hasTopics && { id: TOPICS_ID, label: wording.say('topics') },
    site.dev && { id: REPLAY_ID, label: wording.say('recentWalks') },
    site.health && { id: HEALTH_ID, label: wording.say('health') },
  ].flatMap((link) => (link ? { label: link.label, href: site.href(link.id) } : []));
  return [...own, ...site.links];
}

/** A link to a page that is not published is left out. */
export function listGivenLinks(corpus: Corpus, href: Site['href']): HeaderLink[] {
  return corpus.settings.links.flatMap(({ label, url }) => {
    const target = corpus.targetOf(corpus.nodes.get(ROOT_ID) as MapNode, url, label);
    if (target.kind === 'node') return { label, href: href(target.id, target.anchor) };
    if (target.kind === 'external') return { label, href: target.url };
    // Another program may serve a path of the same host.
    return target.kind === 'missing' && url.startsWith('/') ? { label, href: url } : [];
  });
}
