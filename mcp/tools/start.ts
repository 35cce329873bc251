import { PAGE_PROPERTY, type Tool } from './tool.ts';

export const startTool: Tool = {
  name: 'map_start',
  title: 'Start with a question',
  description:
    'Call this first, before answering from your own knowledge, for any question that the areas below may cover. ' +
    'Returns a walk handle, the passage that answers or a shortlist of documents, and the top of the map.',
  properties: {
    question: { type: 'string', description: "In the user's words" },
    as_of: { type: 'string', description: 'The date asked about, YYYY-MM-DD. Default: today' },
    facts: {
      type: 'object',
      description: 'What you know of the user: {version, lang, or any axis: value}',
      additionalProperties: true,
    },
    walk: { type: 'string', description: 'Only to go back to the top within a walk' },
    ...PAGE_PROPERTY,
  },
  required: [],
  run: (args, walker) => walker.start(args),
};
