import { PAGE_PROPERTY, STEP_PROPERTIES, type Tool } from './tool.ts';

export const proposeTool: Tool = {
  name: 'map_propose',
  title: 'Propose a change',
  description:
    'Proposes a new page or a fix, as a change set for a pull request. Writes nothing. With no decisions, reports the problem in `why`.',
  properties: {
    ...STEP_PROPERTIES,
    decisions: {
      type: 'array',
      items: { type: 'object' },
      description:
        'Each has op, id and its keys: create(title, line, body; omit id to be shown places), reword(line), keep, ' +
        'write(body, section?), move(to), delete, revise(effective, body), challenge(section, note), ' +
        'adjudicate(section, verdict), learn(topic), cite(source), test(question, gold; no id), ' +
        'declare(front-matter keys: applies_to, conditions, supersedes, …)',
    },
    ...PAGE_PROPERTY,
  },
  required: ['walk', 'why'],
  run: (args, walker) =>
    walker.consult('map_propose', args, async (map, { why = '', handle, trail }, mapName) => {
      // Loaded here, so that a server that is never asked to propose starts without YAML and the schemas.
      const { propose } = await import('../../src/change/propose/propose.ts');
      const walk = { asOf: handle.asOf, question: trail?.question, read: trail?.read, mapName };
      return propose(map, why, args.decisions, walk);
    }),
};
