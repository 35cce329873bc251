import { PAGE_PROPERTY, STEP_PROPERTIES, type Tool } from './tool.ts';

export const searchTool: Tool = {
  name: 'map_search',
  title: 'Search the text',
  description: 'Searches the full text. Use it when no line fits, and always before saying that the map has no answer.',
  properties: {
    ...STEP_PROPERTIES,
    query: { type: 'string' },
    within: { type: 'string', description: 'The id of an area or map' },
    ...PAGE_PROPERTY,
  },
  required: ['walk', 'why', 'query'],
  run: (args, walker) => walker.search(args),
};
