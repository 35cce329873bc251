import { setTimeout } from 'node:timers/promises';
import { pageHref } from '../../../src/model/paths.ts';
import { launchBrowser } from '../../../src/testing/browser.ts';
import { type Measure, ratio } from '../bench.ts';
import { coldSite } from '../builds.ts';
import { editedPath, withEdits } from '../corpora.ts';
import { measureMemory } from '../harness/usage.ts';
import { medianSample, type Sample } from '../results.ts';

const PATIENCE_MS = 600_000;
/** An author does not save again the instant that a page has loaded. */
const PAUSE_MS = 2000;

/** From saving a page to its new words standing in a browser, which reloads by itself. */
export const dev: Measure = {
  sizes: [10_000],
  real: true,
  async take(bench, corpus) {
    const { workspace } = bench;
    const { cold } = await bench.race(corpus, { cold: coldSite(workspace, corpus) });
    const id = editedPath(corpus).replace(/(\/(index|README))?\.md$/, '');
    const browser = await launchBrowser();
    workspace.empty('cache');
    const began = performance.now();
    const server = workspace.fingerpost(['dev', corpus.dir, '--port', '0']);
    try {
      const url = await server.says(/(?<=The site is at )\S+(?=\n)/);
      const page = await browser.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      const response = await page.goto(url + pageHref({ id }));
      if (!response?.ok()) throw new Error(`dev answered ${response?.status()} for ${id}.`);
      bench.note(corpus, '`dev`, start to the first page', 's', [{ value: (performance.now() - began) / 1000 }]);
      const { edit } = await withEdits(corpus, (add) => {
        const run = async (): Promise<Sample> => {
          await page.waitForLoadState();
          await setTimeout(PAUSE_MS);
          const words = `Edited at ${Date.now()}`;
          const saved = performance.now();
          add(words);
          await page.waitForFunction((text) => document.body?.textContent?.includes(text), words);
          return { value: (performance.now() - saved) / 1000, peakMB: measureMemory(server.pid).peak };
        };
        return bench.race(corpus, { edit: { name: '`dev`, an edit to the screen', unit: 's', run } }, bench.runs * 3);
      });
      return [
        ratio('An edit under `dev`, against a cold build', medianSample(edit) / medianSample(cold), 'at most', 1 / 20),
      ];
    } finally {
      server.kill();
      await Promise.all([server.ended, browser.close()]);
    }
  },
};
