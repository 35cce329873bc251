import { z } from 'zod';
import { list, text } from '../fields.ts';
import { DEFAULT_MODEL } from '../search-layout.ts';

export const routerSettings = {
  rules: z
    .array(z.object({ when: list, unless: list.default([]), go: text }))
    .default([])
    .describe('Ordered routing rules: a question with any `when` word and no `unless` word goes to that id.'),
  keywords: list.default([]).describe('Words that send a question to this map, where a server has several.'),
  project_files: list
    .default([])
    .describe('Glob patterns. Where the working directory holds such a file, this map is preferred among several.'),
  embedding_model: text
    .default(DEFAULT_MODEL)
    .describe('The model for `build --embeddings`: a name on the Hugging Face hub, or a folder.'),
};
