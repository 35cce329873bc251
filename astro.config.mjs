import { defineConfig } from 'astro/config';
import fingerpost from './src/site/integration.ts';

export default defineConfig({
  srcDir: './src/site/astro',
  // dist/ holds the compiled package.
  outDir: './.cache/astro-site',
  integrations: [fingerpost({ content: 'content' })],
});
