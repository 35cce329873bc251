// Asks sites that have versions or languages their own headings, and counts how often the right edition comes first.
import { basename } from 'node:path';
import { Command } from 'commander';
import { parse, stringify } from 'yaml';
import { parseCorpus } from '../../src/corpus/corpus.ts';
import { loadSources } from '../../src/load/sources.ts';
import type { MapNode } from '../../src/model/corpus.ts';
import { today } from '../../src/model/day.ts';
import { findDefault, listAlong, listSets } from '../../src/model/editions.ts';
import type { Edition } from '../../src/model/format.ts';
import { SETTINGS_FILES, settingsSchema } from '../../src/model/settings.ts';
import type { Sources } from '../../src/model/sources.ts';
import type { Facts } from '../../src/query/look-up.ts';
import type { PublishedMap } from '../../src/query/map.ts';
import { route } from '../../src/query/router/route.ts';
import { loadLanguage } from '../../src/text/language.ts';
import { bm25 } from '../arms/bm25.ts';
import { dense, fused } from '../arms/dense.ts';
import { listDocuments } from '../arms/documents.ts';
import { buildSources } from '../corpus.ts';
import { openEvalEmbedder } from '../parts.ts';
import { share } from '../score/statistics.ts';
import { type Asked, sampleHeadings } from './headings.ts';

const program = new Command('npm run eval:editions --')
  .description('measure how often the right page comes first in the right version and language')
  .argument('<sites...>', 'folders of sites that have editions')
  .option('--hybrid', 'add hybrid search, which needs the optional packages and embeds every page')
  .option('--verbose', 'list the questions that only the edition alone gets right')
  .parse();
const { hybrid, verbose } = program.opts<{ hybrid?: true; verbose?: true }>();

/** For each kind of question, shared among the editions. */
const QUESTIONS = 300;
/** How people name a version, taken in turn. */
const NAMINGS = ['# in v@', "We're on version @. #", '# (v@)'];

type Ask = (asked: Asked & { facts?: Facts }) => Promise<string | undefined>;

interface Kind {
  name: string;
  editions: Edition[];
  /** A heading that another language has too, such as a name from code, is in none of them. */
  needsOwnWords?: true;
  put(asked: Asked, edition: Edition, at: number): Parameters<Ask>[0];
}

function listKinds(set: Edition[]): Kind[] {
  const base = findDefault(set);
  const others = (axis: 'version' | 'lang'): Edition[] => listAlong(set, axis).filter((edition) => edition !== base);
  const nameVersion = ({ question, gold }: Asked, { version = '' }: Edition, at: number): Asked => {
    const naming = /^v?\d/.test(version) ? (NAMINGS[at % NAMINGS.length] as string) : '# in the @ version';
    return { gold, question: naming.replace('@', version.replace(/^v/, '')).replace('#', () => question) };
  };
  const kinds: Kind[] = [
    { name: 'names nothing', editions: [base], put: (asked) => asked },
    { name: 'names a version', editions: others('version'), put: nameVersion },
    { name: 'is in another language', editions: others('lang'), needsOwnWords: true, put: (asked) => asked },
    {
      name: 'gives `lang` too',
      editions: others('lang'),
      put: (asked, { lang = '' }) => ({ ...asked, facts: { lang } }),
    },
  ];
  return kinds.filter(({ editions }) => editions.length > 0);
}

function askMap(map: PublishedMap): Ask {
  return async ({ question, facts }) => (await route(map, question, { asOf: today(), facts })).results[0]?.id;
}

/** The rivals search all editions at once, as they would a folder that they were pointed at. */
async function openRivals(map: PublishedMap): Promise<Ask[]> {
  const documents = await listDocuments(map);
  const words = bm25(documents, (await loadLanguage(map.manifest.lang)).terms);
  const embedder = hybrid && (await openEvalEmbedder(settingsSchema.parse({}).embedding_model));
  const retrievers = embedder ? [words, fused(words, await dense(documents, embedder, () => {}))] : [words];
  return retrievers.map(
    ({ search }) =>
      async ({ question }) =>
        (await search(question, () => true))[0]?.document.id,
  );
}

function buildAlone(sources: Sources, pages: MapNode[], { lang }: Edition): Promise<PublishedMap> {
  const [name = ''] = SETTINGS_FILES;
  const kept = new Set(pages.map(({ file }) => file?.path));
  const settings = { ...parse(sources.texts.get(name) ?? ''), editions: 'off', ...(lang && { lang }) };
  const texts = new Map([...sources.texts].filter(([path]) => kept.has(path))).set(name, stringify(settings));
  return buildSources({ ...sources, texts });
}

const columns = ['Site', 'The question', 'n', 'Edition alone', 'Fingerpost', 'BM25', ...(hybrid ? ['Hybrid'] : [])];
console.log(`| ${columns.join(' | ')} |\n${'|---'.repeat(columns.length)}|`);
for (const site of program.args) {
  const sources = await loadSources(site);
  const { nodes, editions } = parseCorpus(sources);
  const map = await buildSources(sources);
  const arms = [askMap(map), ...(await openRivals(map))];
  const [largest = []] = listSets(editions).sort((a, b) => findDefault(b).documents - findDefault(a).documents);
  for (const kind of largest.length > 0 ? listKinds(largest) : []) {
    const marks: boolean[][] = [];
    for (const edition of kind.editions) {
      const pages = [...nodes.values()].filter((node) => node.edition === edition && node.file);
      const alone = askMap(await buildAlone(sources, pages, edition));
      const foreign = kind.needsOwnWords ? [...nodes.values()].filter(({ lang }) => lang !== edition.lang) : [];
      for (const [at, asked] of sampleHeadings(pages, foreign, Math.ceil(QUESTIONS / kind.editions.length)).entries()) {
        const put = kind.put(asked, edition, at);
        const firsts = [await alone(asked), ...(await Promise.all(arms.map((ask) => ask(put))))];
        marks.push(firsts.map((id) => id === asked.gold));
        if (verbose && firsts[0] === asked.gold && firsts[1] !== asked.gold)
          console.error(`${kind.name}: ${put.question} -> ${firsts[1]}, not ${asked.gold}`);
      }
    }
    const shares = columns.slice(3).map((_, at) => share(marks, (row) => row[at] === true));
    console.log(`| ${[basename(site), kind.name, marks.length, ...shares].join(' | ')} |`);
  }
}
