import { createHash } from 'node:crypto';
import { slug } from 'github-slugger';
import type { Manifest } from '../model/format.ts';

const FOLDER = '.well-known/agent-skills';

/** A skill that tells an agent with only a fetch tool how to read this map, and the index by which it is found. */
export function listSkillFiles({ title, description, root, url }: Manifest): [path: string, text: string][] {
  const name =
    slug(title)
      .replace(/[^a-z\d]+/g, '-')
      .slice(0, 64)
      .replace(/^-|-$/g, '') || 'docs';
  const about = `Answers questions from ${title}: ${description ?? root.line}`.slice(0, 1000);
  const skill = `---
name: ${name}
description: ${JSON.stringify(about)}
---

1. Fetch [llms.txt](${url ?? '../../../'}llms.txt). Each line says when to go there.
2. Open the one that fits, and follow its rows down to a document. Where rows differ by a condition, a date or a version, find out which is the asker's.
3. Heed any notice at the top of a page: it may be replaced, or for another case.
4. Only llms.txt can show that there is no answer here.
`;
  const digest = `sha256:${createHash('sha256').update(skill).digest('hex')}`;
  const index = {
    $schema: 'https://schemas.agentskills.io/discovery/0.2.0/schema.json',
    skills: [{ name, type: 'skill-md', description: about, url: `${name}/SKILL.md`, digest }],
  };
  return [
    [`${FOLDER}/index.json`, `${JSON.stringify(index, null, 2)}\n`],
    [`${FOLDER}/${name}/SKILL.md`, skill],
  ];
}
