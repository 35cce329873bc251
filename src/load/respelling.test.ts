import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileMap } from '../compile/map.ts';
import { parseCorpus } from '../corpus/corpus.ts';
import { parseFile } from '../markdown/file.ts';
import { decodeText } from './decode.ts';

const word = fc.constantFrom('leave', 'time off', 'Café', '경비', '007', '1.10', 'no', 'C#', "it's");
const words = fc.uniqueArray(word, { minLength: 1, maxLength: 3 });
const facts = fc.record({
  title: word,
  line: words,
  keywords: words,
  day: fc.integer({ min: 1, max: 28 }),
  draft: fc.boolean(),
});

const SPELLINGS = {
  key: [
    (key) => key,
    (key) => key.toUpperCase(),
    (key) => key.replace('_', '-'),
    (key) => key.replace(/_(.)/, (_, letter) => letter.toUpperCase()),
  ],
  text: [
    (text) => text,
    (text) => JSON.stringify(text),
    (text) => `'${text.replaceAll("'", "''")}'`,
    (text) => `>-\n  ${text}`,
    (text) => `  ${text}  # a comment`,
  ],
  list: [
    (list) => `[${list}]`,
    (list) => list,
    (list) => `\n  - ${list.split(', ').join('\n  - ')}`,
    (list) => `"${list},"`,
  ],
  day: [
    (day) => `2026-03-${day}`,
    (day) => `2026/3/${Number(day)}`,
    (day) => `${Number(day)} March 2026`,
    (day) => `${day}-Mar-2026`,
    (day) => `2026-03-${day}T23:59:00-11:00`,
  ],
  flag: [
    (flag) => flag,
    (flag) => `"${flag}"`,
    (flag) => flag.toUpperCase(),
    (flag) => (flag === 'true' ? 'yes' : 'no'),
  ],
  fences: [
    (keys) => `---\n${keys}---\n`,
    (keys) => `\n\n---  \n${keys}--- \n`,
    (keys) => `---\n\n# A comment\n${keys}layout: page\n...\n\n`,
  ],
  lineEnds: [
    (text) => text,
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => text.replaceAll('\n', '\r'),
    (text) => text.trimEnd(),
  ],
  link: [(name) => `${name}.md`, (name) => `./${name}`, (name) => `/a/${name}/`, (name) => `../a/${name}.md`],
  name: [
    (name) => `${name}.md`,
    (name) => `${name.normalize('NFD')}.md`,
    (name) => `${name}.MD`,
    (name) => `${name}.markdown`,
  ],
} satisfies Record<string, ((text: string) => string)[]>;

const ENCODINGS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\ufeff${text}`),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

type Facts = typeof facts extends fc.Arbitrary<infer Value> ? Value : never;

/** `choose` picks one of so many spellings. Always picking the first gives the clean files. */
async function mapOf({ title, line, keywords, day, draft }: Facts, choose: (count: number) => number) {
  const as = (kind: keyof typeof SPELLINGS, text: string) =>
    SPELLINGS[kind][choose(SPELLINGS[kind].length)]?.(text) ?? '';
  const keys = (pairs: Record<string, string>) =>
    Object.entries(pairs)
      .map(([key, value]) => `${as('key', key)}: ${value}\n`)
      .join('');
  const [list, date] = [keywords.join(', '), String(day).padStart(2, '0')];
  const front = keys({
    title: as('text', title),
    use_when: as('text', line.join(' or ')),
    keywords: as('list', list),
    effective: as('day', date),
  });
  const files = {
    [`a/${as('name', 'café')}`]: `${as('fences', front)}${choose(2) ? `# ${title}\n\n` : ''}See [the other](${as('link', 'other')}).\n\n## Part\n\n\`\`\`\ncode\n\`\`\`\n`,
    'a/other.md': `${as('fences', keys({ draft: as('flag', String(draft)) }))}Text.\n`,
    'fingerpost.yaml': keys({ title: as('text', title), project_files: as('list', list) }),
    'questions.yaml': keys({ question: as('text', title), gold: as('list', 'a/café, a'), as_of: as('day', date) }),
  };
  const texts = Object.entries(files).map(([path, text]): [string, string] => {
    const bytes = ENCODINGS[choose(ENCODINGS.length)]?.(as('lineEnds', text)) as Buffer;
    return [path, decodeText(path, bytes).text ?? ''];
  });
  // A page records its source's path and hash, and its size as written. Those alone may follow the spelling.
  const parse = (path: string, text: string) => {
    const file = parseFile(path, text);
    const sections = file.sections.map((section) => ({ ...section, tokens: 0 }));
    return { ...file, sections, hash: '', path: path.normalize('NFC').replace(/\.\w+$/, '.md') };
  };
  const corpus = parseCorpus({ texts: new Map(texts), assets: [], problems: [] }, { parse });
  const { manifest } = await compileMap(corpus, {});
  return { problems: corpus.problems, questions: corpus.questions, manifest };
}

test('a harmless re-spelling never changes the map', { timeout: 120_000 }, async () => {
  await fc.assert(
    fc.asyncProperty(facts, fc.array(fc.nat(59), { minLength: 50, maxLength: 50 }), async (given, choices) => {
      const clean = await mapOf(given, () => 0);
      expect([clean.problems, clean.questions.length, clean.manifest.backbone.length]).toEqual([[], 1, 1]);
      const left = [...choices];
      expect(await mapOf(given, (count) => (left.pop() ?? 0) % count)).toEqual(clean);
    }),
    { seed: 20260301, numRuns: 60 },
  );
});
