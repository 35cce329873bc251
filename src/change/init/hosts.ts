import { IMMUTABLE } from '../../model/paths.ts';
import { quoteForShell } from '../shell.ts';

export const HOSTS = ['cloudflare', 'netlify', 'vercel', 'docker'] as const;

export interface Deploy {
  /** The content folder, from the repository's root. */
  content: string;
  /** What npm installs. */
  spec?: string;
  audience?: string;
}

/** No host takes a hidden folder as its output, and a build leaves its own output out of the content. */
export const SITE_FOLDER = '_site';

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** The few files with which one deploy serves the site and `/mcp`, by their paths from the repository's root. */
export function listDeployFiles(
  host: (typeof HOSTS)[number],
  { content, spec = 'FINGERPOST_URL', audience }: Deploy,
): Record<string, string> {
  const only = audience ? ` --audience ${quoteForShell(audience)}` : '';
  const build = `npx fingerpost build ${quoteForShell(content)} --out ${SITE_FOLDER} --base /${only}`;
  const project = {
    'package.json': json({
      private: true,
      type: 'module',
      dependencies: { fingerpost: spec.replace(/^\.\//, 'file:') },
    }),
    '.npmrc':
      '# From npm 12 on, a package that is on no registry must be allowed.\nallow-git=root\nallow-remote=root\n',
  };
  const handler = (exported: string): string =>
    `import { createHandler } from 'fingerpost/server';\n\n// It reads the map from the site that it is deployed with.\nconst handler = createHandler({ files: (request) => fetch(request) });\n\n${exported}\n`;
  const files = {
    cloudflare: {
      'wrangler.jsonc': json({
        name: 'docs',
        main: 'worker.js',
        compatibility_date: '2026-06-01',
        build: { command: build },
        assets: { directory: SITE_FOLDER, binding: 'ASSETS', not_found_handling: '404-page', run_worker_first: true },
      }),
      'worker.js': `import { env } from 'cloudflare:workers';\nimport { createHandler } from 'fingerpost/server';\n\nexport default { fetch: createHandler({ files: (request) => env.ASSETS.fetch(request) }) };\n`,
    },
    netlify: {
      'netlify.toml': `[build]\ncommand = ${JSON.stringify(build)}\npublish = "${SITE_FOLDER}"\nenvironment = { NODE_VERSION = "24" }\n`,
      'netlify/functions/mcp.mjs': handler(
        "export default (request) => handler(request);\nexport const config = { path: '/mcp', method: ['POST', 'DELETE', 'OPTIONS'] };",
      ),
    },
    vercel: {
      'vercel.json': json({
        buildCommand: build,
        outputDirectory: SITE_FOLDER,
        rewrites: [{ source: '/mcp', destination: '/api/mcp' }],
        headers: [{ source: '/(_map/[a-z]+|_astro)/(.*)', headers: [{ key: 'Cache-Control', value: IMMUTABLE }] }],
      }),
      'api/mcp.mjs': handler(
        "export default { fetch: (request) => handler(new Request(new URL('/mcp', request.url), request)) };",
      ),
    },
    docker: {
      Dockerfile: `FROM node:24
WORKDIR /docs
COPY . .
RUN npm install && ${build}
USER node
EXPOSE 8080
CMD ["npx", "fingerpost", "mcp", "${SITE_FOLDER}", "--site", "${SITE_FOLDER}", "--http", "8080", "--host", "0.0.0.0", "--public"]
`,
    },
  };
  return { ...project, ...files[host] };
}
