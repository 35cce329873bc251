import { PAGE_PROPERTY, type Tool } from './tool.ts';

export const startTool: Tool = {
  name: 'map_start',
  description:
    'Call this first, before answering from your own knowledge, for any question that the areas below may cover. ' +
    'Returns a walk handle, the top of the map, and a shortlist of documents for the question.',
  properties: {
    question: { type: 'string', description: "In the user's words" },
    as_of: { type: 'string', description: 'The date asked about, YYYY-MM-DD. Default: today' },
    walk: { type: 'string', description: 'Only to go back to the top within a walk' },
    ...PAGE_PROPERTY,
  },
  required: [],
  run: (args, walker) => walker.start(args),
};
