import type { MapNode } from '../../model/corpus.ts';
import type { Site } from '../site.ts';
import { listCrumbs, pruneTree } from './sidebar.ts';
import { findNeighbour, type Twig } from './tree.ts';
import type { Branch } from './tree-html.ts';

interface Neighbour extends Pick<Twig, 'label' | 'href'> {
  /** Present where it leaves this page's section, and empty where the neighbour itself heads the other. */
  section?: string;
}

/** All that a page shows of the navigation, as plain data. */
export interface Place {
  branches: Branch[];
  crumbs: Pick<Twig, 'label' | 'href'>[];
  previous?: Neighbour;
  next?: Neighbour;
}

export function findPlace(site: Site, node: MapNode): Place {
  const [previous, next] = ([-1, 1] as const).map((step): Neighbour | undefined => {
    const page = findNeighbour(site.treeFor(node), node.id, step);
    return (
      page && {
        label: page.label,
        href: page.href,
        section: page.section && (page.items.length > 0 ? '' : page.section),
      }
    );
  });
  const crumbs = listCrumbs(site, node).map(({ label, href }) => ({ label, href }));
  return { branches: pruneTree(site, node), crumbs, previous, next };
}
