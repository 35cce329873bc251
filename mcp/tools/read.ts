import { IDS_PROPERTY, PAGE_PROPERTY, STEP_PROPERTIES, type Tool } from './tool.ts';

export const readTool: Tool = {
  name: 'map_read',
  title: 'Read documents',
  description: 'Reads documents (id) or sections (id#anchor), with their period in force and the URL to cite.',
  properties: {
    ...STEP_PROPERTIES,
    ...IDS_PROPERTY,
    section: { type: 'string', description: 'An anchor, or a type such as examples' },
    budget: {
      type: 'integer',
      description: 'Tokens. Gives the sections that best fit the question; takes an area too',
    },
    query: { type: 'string', description: 'Finds this within a long document' },
    compare: { type: 'string', description: 'Another version: gives the difference' },
    ...PAGE_PROPERTY,
  },
  required: ['walk', 'why', 'ids'],
  run: (args, walker) => walker.read(args),
};
