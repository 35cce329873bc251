import { prefersMarkdown } from '../../src/text/accept.ts';
import { withHeaders } from './refusal.ts';

/** Answers with a static file of the deploy. */
export type Files = (request: Request) => Promise<Response>;

/** A page's address may not be its id, and the page itself says where its twin lies. */
export function findTwinLink(html: string): string | undefined {
  return /<link rel="alternate" type="text\/markdown" href="([^"]+)"/.exec(html)?.[1]?.replace(/&(amp|#38);/g, '&');
}

/** The site's files, with a page's twin in its place for a caller that prefers Markdown. */
export async function serveSite(files: Files, request: Request): Promise<Response> {
  const { pathname } = new URL(request.url);
  if (!/(\/[^./]*|\.html)$/.test(pathname)) return files(request);
  if (!prefersMarkdown(request.headers.get('accept'))) return withHeaders(await files(request), { vary: 'Accept' });
  const page = await files(new Request(request.url, { redirect: 'manual' }));
  const twin = page.ok ? findTwinLink(await page.clone().text()) : undefined;
  if (!twin) return page;
  const text = await files(new Request(new URL(twin, request.url), { method: request.method }));
  return withHeaders(text, {
    vary: 'Accept',
    'content-type': 'text/markdown; charset=utf-8',
    'content-location': twin,
  });
}

/** The files of one folder of the deploy, as if they were all that it holds. */
export function confineFiles(files: Files, folder: string): Files {
  const prefix = `/${folder}`.replace(/\/+/g, '/').replace(/\/$/, '');
  if (!prefix) return files;
  return async (request) => {
    const url = new URL(request.url);
    // A host may decode these after the folder has been put in front, and then they would lead out of it.
    if (/%(2f|5c|2e|25(2f|5c|2e|25))/i.test(url.pathname)) return new Response('Not found', { status: 404 });
    url.pathname = prefix + url.pathname;
    const response = await files(
      new Request(url, { method: request.method, headers: request.headers, redirect: 'manual' }),
    );
    const moved = response.headers.get('location');
    return moved?.startsWith(`${prefix}/`) ? withHeaders(response, { location: moved.slice(prefix.length) }) : response;
  };
}
