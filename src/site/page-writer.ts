import type { AstroIntegration, AstroPrerenderer } from 'astro';
import type { Output } from '../emit/files.ts';
import type { Keeper } from './keeping.ts';
import { astroRoute, PAGE_HEADER, REPLAY_ID } from './routes.ts';
import type { Site } from './site.ts';

type StaticPaths = Awaited<ReturnType<AstroPrerenderer['getStaticPaths']>>;

/**
 * Has Astro draw only the pages that cannot be kept, and writes each as it is drawn. Astro would hand four calls a
 * page to other threads, which costs more.
 */
export function pageWriter(site: Site, output: Output, keeper?: Keeper): AstroIntegration {
  const wrap = (astro: AstroPrerenderer): AstroPrerenderer => ({
    ...astro,
    getStaticPaths: async () => (keeper ? dropKept(site, keeper, astro) : astro.getStaticPaths()),
    render: async (request, options) => {
      const { response, ...rest } = unwrap(await astro.render(request, options));
      const header = response.headers.get(PAGE_HEADER);
      if (header === null || !response.ok) return { ...rest, response };
      const [file, bytes] = [decodeURIComponent(header), await response.bytes()];
      output.write(file, bytes, keeper?.findKey(file));
      // Astro writes no file for a response without a body.
      return { ...rest, response: new Response() };
    },
  });
  return {
    name: 'fingerpost:page-writer',
    hooks: { 'astro:build:start': ({ setPrerenderer }) => setPrerenderer(wrap) },
  };
}

function unwrap(drawn: Awaited<ReturnType<AstroPrerenderer['render']>>): Exclude<typeof drawn, Response> {
  return drawn instanceof Response ? { response: drawn } : drawn;
}

async function dropKept(site: Site, keeper: Keeper, astro: AstroPrerenderer): Promise<StaticPaths> {
  const all = await astro.getStaticPaths();
  const { paths, ...rest } = Array.isArray(all) ? { paths: all } : all;
  const toRoute = (pathname: string): string => pathname.replace(/^\/|\/$/g, '');
  // Every site has the page of replays, and it goes through the same route as the pages of nodes.
  const { route: routeData } = paths.find(({ pathname }) => toRoute(pathname) === REPLAY_ID) as (typeof paths)[number];
  const sample = await astro.render(new Request(`http://localhost${site.href(REPLAY_ID)}`), { routeData });
  keeper.start((await unwrap(sample).response.text()).split(/<\/head>\s*<body/)[0] ?? '');
  const nodes = new Map(Array.from(site.corpus.nodes.values(), (node) => [astroRoute(node), node]));
  const isKept = ({ pathname, route }: (typeof paths)[number]): boolean => {
    const node = route === routeData ? nodes.get(toRoute(pathname)) : undefined;
    return node !== undefined && keeper.keep(node);
  };
  return { ...rest, paths: paths.filter((path) => !isKept(path)) };
}
