import type { Corpus } from '../model/corpus.ts';
import type { Topics } from '../model/format.ts';
import { compareIds, keyOf } from '../model/id.ts';

/** The index of concepts. Spellings that differ only in case are one topic, under the first of them. */
export function compileTopics(corpus: Corpus): Topics {
  const topics = new Map<string, Topics['topics'][number]>();
  for (const { id, topics: names, sources } of corpus.nodes.values()) {
    for (const name of names) {
      const topic = topics.get(keyOf(name)) ?? { name, pages: [] };
      if (topic.pages.at(-1)?.id !== id) topic.pages.push({ id, sources });
      topics.set(keyOf(name), topic);
    }
  }
  return { topics: [...topics.values()].sort((a, b) => compareIds(a.name, b.name)) };
}
