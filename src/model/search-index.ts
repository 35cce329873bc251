import { z } from 'zod';

/*
 * The router's index, in `_map/`. Every area and document is an entry with a number. Builder and reader share the
 * layout of the binary files through `search-layout.ts`.
 */

const artifact = z.string();

const vectors = z.object({
  model: z.string(),
  dimensions: z.number(),
  count: z.number(),
  entries: z.string().describe('The `shape` file that these vectors were made for.'),
  probe: z.array(z.number()).describe("A fixed sentence's vector, by which a reader knows that it has the same model."),
  owners: artifact.describe('For each vector, its entry and its section, as varints.'),
  values: z.array(artifact).describe('The vectors in order, one signed byte for each dimension.'),
  graph: artifact.optional().describe('A usearch index of the same vectors, where they are too many to scan.'),
});

const search = z.object({
  version: z.number(),
  entries: z.number(),
  groups: z.number().describe('All revisions of a rule are one group, and so are the cases of a decision table.'),
  shape: artifact.describe("Each entry's parent, group and kind."),
  records: z.array(artifact).describe("Each entry's id and sections, in blocks."),
  shards: z.array(artifact).describe('Terms and other keys, spread by hash.'),
  rules: z.array(
    z.object({
      when: z.array(z.string()),
      unless: z.array(z.string()),
      entry: z.number(),
      anchor: z.string().optional(),
    }),
  ),
  keywords: z.array(z.string()),
  projectFiles: z.array(z.string()),
  vectors: vectors.optional(),
});

const records = z.array(
  z.object({
    id: z.string(),
    sections: z
      .array(z.tuple([z.string(), z.number()]))
      .optional()
      .describe('In a long page: each anchor, and its first place.'),
  }),
);

export const searchSchemas = { search, records };

export type SearchEntryFile = z.infer<typeof search>;
export type SearchRecord = z.infer<typeof records>[number];
export type PublishedVectors = z.infer<typeof vectors>;

/** What `build --embeddings` hands to the compiler. */
export interface Vectors {
  model: string;
  dimensions: number;
  probe: Int8Array;
  /** `section` is an index into the node's sections. */
  passages: { id: string; section: number; vector: Int8Array }[];
  /** A saved usearch index, whose keys are indexes into `passages`. */
  graph?: Uint8Array;
}
