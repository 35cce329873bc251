import type { AstroIntegration } from 'astro';
import { writeFiles } from '../emit/files.ts';
import { PAGE_HEADER } from './routes.ts';

/** Writes each page to `dir` as it is drawn. Astro would hand four calls a page to other threads, which costs more. */
export function pageWriter(dir: string): AstroIntegration {
  return {
    name: 'fingerpost:page-writer',
    hooks: {
      'astro:build:start': ({ setPrerenderer }) =>
        setPrerenderer((astro) => ({
          ...astro,
          render: async (request, options) => {
            const drawn = await astro.render(request, options);
            const { response, ...rest } = drawn instanceof Response ? { response: drawn } : drawn;
            const file = response.headers.get(PAGE_HEADER);
            if (file === null || !response.ok) return drawn;
            await writeFiles(dir, [[decodeURIComponent(file), await response.bytes()]]);
            // Astro writes no file for a response without a body.
            return { ...rest, response: new Response() };
          },
        })),
    },
  };
}
