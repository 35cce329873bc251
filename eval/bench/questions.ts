import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../random.ts';
import type { Corpus } from './corpora.ts';

export interface PageText {
  id: string;
  title: string;
  line: string;
  body: string;
}

export interface Question {
  text: string;
  /** The page that its words come from. */
  id: string;
}

export function readPage(dir: string, path: string): PageText {
  const text = readFileSync(join(dir, path), 'utf8');
  const [whole = '', frontMatter = ''] = /^---\r?\n(.*?)\r?\n---\r?\n/s.exec(text) ?? [];
  const field = (name: string): string => new RegExp(`^(?:${name}): (.*)`, 'm').exec(frontMatter)?.[1] ?? '';
  const id = path.replace(/(\/(index|README))?\.md$/, '');
  return { id, title: field('title'), line: field('use_when|description'), body: text.slice(whole.length) };
}

/** Questions of a usual length and mix of rare and common words: a word of a page's title, and eight of its text. */
export function makeQuestions({ dir, paths }: Corpus, count: number): Question[] {
  const random = seeded(1);
  return Array.from({ length: count }, () => {
    const { id, title, body } = readPage(dir, random.pick(paths));
    const pickWords = (text: string): string[] => text.replace(/\]\(.*?\)/g, ' ').match(/\p{L}+/gu) ?? [''];
    const words = pickWords(body);
    const from = random.between(0, Math.max(0, words.length - 8));
    return { id, text: `${[random.pick(pickWords(title)), ...words.slice(from, from + 8)].join(' ')}?` };
  });
}
