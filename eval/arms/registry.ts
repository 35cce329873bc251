import { loadEmbedder } from '../../src/embed/model.ts';
import type { Manifest } from '../../src/model/format.ts';
import type { Arm } from '../arm.ts';
import type { ArmName } from '../options.ts';
import type { Parts } from '../parts.ts';
import { retrievalArm } from './retrieve.ts';
import { routeArm } from './route.ts';

export interface ArmKind {
  /** It retrieves, where the others use the map. */
  rival: boolean;
  /** `--sample` applies to it. */
  slow?: true;
  /** A language model takes part. */
  converses?: true;
  open(parts: Parts): Promise<Arm>;
}

export const ARMS: Record<ArmName, ArmKind> = {
  route: { rival: false, open: openRoute },
  'route-lexical': { rival: false, open: async ({ map }) => routeArm(map, undefined) },
  bm25: { rival: true, open: async (parts) => retrievalArm(await parts.bm25()) },
  'bm25-dated': {
    rival: true,
    open: async (parts) => ({
      ...retrievalArm(await parts.bm25(), ({ trueDay }) => trueDay),
      about: 'tuned BM25F, always told the date and filtered to the revisions in force on it',
    }),
  },
  dense: { rival: true, open: async (parts) => retrievalArm(await parts.dense()) },
  hybrid: { rival: true, open: async (parts) => retrievalArm(await parts.hybrid()) },
  rerank: { rival: true, slow: true, open: async (parts) => retrievalArm(await parts.reranked()) },
  walk: walk('folded', true),
  'walk-flat': walk('flat', true),
  'walk-plain': walk('folded', false),
  'walk-plain-flat': walk('flat', false),
  search: search('bm25'),
  'search-hybrid': search('hybrid'),
};

/** A reader without the optional packages routes by words alone, and the report must say that it did. */
async function openRoute({ map, vectorModel }: Parts): Promise<Arm> {
  const model = await vectorModel();
  const embedder = model === undefined ? undefined : await loadEmbedder(model);
  if (!embedder || !('unavailable' in embedder)) return routeArm(map, model);
  const arm = routeArm(map, undefined);
  return { ...arm, about: `${arm.about}. The map's vectors went unused: ${embedder.unavailable}` };
}

// The MCP server is loaded only for the arms that need it.
function walk(tables: Manifest['tables'], shortlist: boolean): ArmKind {
  const open: ArmKind['open'] = async (parts) => (await import('./models.ts')).walkArm(parts, tables, shortlist);
  return { rival: false, slow: true, converses: true, open };
}

function search(by: 'bm25' | 'hybrid'): ArmKind {
  const open: ArmKind['open'] = async (parts) => (await import('./models.ts')).searchArm(parts, by);
  return { rival: true, slow: true, converses: true, open };
}
