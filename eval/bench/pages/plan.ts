import { seeded } from '../../random.ts';
import { topicWord } from './vocabulary.ts';

export interface PlannedPage {
  /** Inside the content folder. An area's own page is its index.md. */
  path: string;
  /** What the page is about: its own words, then its area's. */
  topics: string[];
}

const DOCUMENTS_IN_AN_AREA = 20;
const AREAS_IN_AN_AREA = 8;

/** Exactly `count` pages, the areas' own among them. The tree fills level by level, so it deepens as it grows. */
export function planPages(count: number, seed: number): PlannedPage[] {
  const random = seeded(seed);
  const pages: PlannedPage[] = [];
  const taken = new Set<string>();
  const add = (folder: string, ending: string, inherited: string[]): PlannedPage => {
    const own = [topicWord(random), topicWord(random), topicWord(random)];
    const name = `${folder}${own[0]}-${own[1]}`;
    if (taken.has(name)) return add(folder, ending, inherited);
    taken.add(name);
    const page = { path: name + ending, topics: [...own, ...inherited] };
    pages.push(page);
    return page;
  };
  pages.push({ path: 'index.md', topics: [topicWord(random), topicWord(random), topicWord(random)] });
  const folders = [''];
  for (let area = 0; pages.length < count; area++) {
    const { path, topics } = add(folders[Math.floor(area / AREAS_IN_AN_AREA)] as string, '/index.md', []);
    const folder = path.slice(0, -'index.md'.length);
    folders.push(folder);
    for (let held = 0; held < DOCUMENTS_IN_AN_AREA && pages.length < count; held++) add(folder, '.md', topics);
  }
  return pages;
}
