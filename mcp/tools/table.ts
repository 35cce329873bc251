import { IDS_PROPERTY, PAGE_PROPERTY, STEP_PROPERTIES, type Tool } from './tool.ts';

export const tableTool: Tool = {
  name: 'map_table',
  title: 'Open an area',
  description:
    'Lists what an area holds, each row with a line that says when to open it. Several areas give one table.',
  properties: {
    ...STEP_PROPERTIES,
    ...IDS_PROPERTY,
    facts: {
      type: 'object',
      description: 'Narrows a decision table: {axis: code, word or number}',
      additionalProperties: true,
    },
    ...PAGE_PROPERTY,
  },
  required: ['walk', 'why', 'ids'],
  run: (args, walker) => walker.table(args),
};
