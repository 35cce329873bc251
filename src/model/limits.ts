/** Bounds well above real use. Past one, Fingerpost refuses at once and names it. */
export const LIMITS = {
  fileBytes: 10 * 1024 * 1024,
  folderDepth: 32,
  documents: 200_000,
  cells: 100_000,
  yamlAliases: 100,
  /** Quotes, lists and emphasis inside one another. */
  nesting: 200,
  questionBytes: 8 * 1024,
} as const;
