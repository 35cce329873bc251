import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { openMap } from '../query/map.ts';
import { route } from '../query/router/route.ts';
import { corpusOf, folderOf, mapOf } from '../testing/fixtures.ts';
import { embedCorpus } from './corpus.ts';
import { loadOptionalPackage } from './packages.ts';

const files = { 'pets/cats.md': '# Cats\n\nThey purr.', 'pets/dogs.md': '# Dogs\n\nThey bark.' };
const asOf = '2026-01-01';

/** A stand-in for a model, with one dimension for each pattern. */
function embedderOf(patterns = [/cat|feline/i, /dog|canine/i, /question/]) {
  const seen = [];
  const embed = async (texts, role) =>
    texts.map((text) => {
      if (role === 'passage') seen.push(text);
      const vector = Float32Array.from(patterns, (pattern) => (pattern.test(text) ? 1 : 0.01));
      return vector.map((value) => value / Math.hypot(...vector));
    });
  return { model: 'stand-in', embed, seen };
}
const mapWith = async (embedder) => mapOf(files, { vectors: await embedCorpus(corpusOf(files), { embedder }) });

beforeEach(() => vi.stubEnv('FINGERPOST_CACHE', folderOf()));
afterEach(() => vi.unstubAllEnvs());

test('vectors find a page that shares no word with the question', async () => {
  const embedder = embedderOf();
  const { results, notes } = await route(await mapWith(embedder), 'feline', { asOf, embed: async () => embedder });
  expect([results[0].id, notes]).toEqual(['pets/cats', []]);
});

test('only changed text is embedded again, and a damaged cache is passed over', async () => {
  const first = await embedCorpus(corpusOf(files), { embedder: embedderOf() });
  const embedder = embedderOf();
  await embedCorpus(corpusOf({ ...files, 'pets/dogs.md': '# Dogs\n\nThey howl.' }), { embedder });
  expect(embedder.seen).toEqual(['Dogs. They howl.']);
  for (const entry of readdirSync(process.env.FINGERPOST_CACHE, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) writeFileSync(join(entry.parentPath, entry.name), 'torn');
  }
  expect(await embedCorpus(corpusOf(files), { embedder })).toEqual(first);
});

test.each([
  [undefined, 'this reader has no embedding model'],
  [async () => ({ unavailable: 'the package is not installed' }), 'the package is not installed'],
  [async () => embedderOf([/question/, /cat/, /dog/]), 'another model'],
  [async () => embedderOf([/a/, /b/]), 'another model'],
])('without the right model, words are searched and the reply says so (%#)', async (embed, reason) => {
  const { results, notes } = await route(await mapWith(embedderOf()), 'purr', { asOf, embed });
  expect([results[0].id, notes]).toEqual(['pets/cats', [expect.stringContaining(reason)]]);
});

test('vectors of another build are not used', async () => {
  const embedder = embedderOf();
  const { reader, manifest } = await mapWith(embedder);
  const entry = JSON.parse(new TextDecoder().decode(await reader.read(manifest.search)));
  const mixed = JSON.stringify({ ...entry, vectors: { ...entry.vectors, entries: '_map/search/other.bin' } });
  const map = await openMap({
    location: 'test',
    read: async (path) => (path === manifest.search ? mixed : reader.read(path)),
  });
  expect((await route(map, 'purr', { asOf, embed: async () => embedder })).notes[0]).toContain('another build');
});

test('a missing package is named, with the way to install it', () => {
  expect(() => loadOptionalPackage('@example/absent')).toThrow(
    'not installed (npm install --ignore-scripts @example/absent,',
  );
});
