import { stringify } from 'yaml';
import { quoteForShell } from '../shell.ts';

/** Where the map is built for agents on this machine, from the repository's root. */
export const LOCAL_MAP = '.fingerpost/map';

export const AGENTS_HEADING = '## Fingerpost map';

export function settingsText(known: { repository?: string; exclude?: string[] }): string {
  const setting = (key: keyof typeof known, example: string): string => {
    return known[key] ? stringify({ [key]: known[key] }, { lineWidth: 0 }).trimEnd() : `# ${key}: ${example}`;
  };
  return `# Settings for Fingerpost. Every key is optional.
lang: en

# required: a pull request fails until each line above a changed table is kept or rewritten.
# advisory: it is only told, which suits a team's first weeks.
gate: required

# title: Team handbook
# url: https://handbook.example.com/
${setting('repository', 'https://git.example.com/team/handbook')}

# Where someone who does not use git reports a wrong line: an issue tracker, a form or an e-mail address.
# report: handbook@example.com

${setting('exclude', '[archive/**]')}
`;
}

export function agentsSection(content: string): string {
  const dir = quoteForShell(content);
  return `${AGENTS_HEADING}

The documents in \`${content}\` are served as a map by the \`fingerpost\` MCP server.

- To answer from them, call \`map_start\` with the question and follow its rows. Do not search the files first: the
  map knows which revision is in force and which case applies.
- If the map is missing or old, run \`fingerpost build ${dir} --out ${LOCAL_MAP} --no-site\`.
- If a line sent you the wrong way, or a page is missing, say so with \`map_propose\`.
- After editing them, run \`fingerpost check ${dir}\` and \`fingerpost diff ${dir} --base HEAD\`. Rewrite each
  \`use_when\` line that it lists or, if it is still true, end the commit message with \`Keep-line: <id>\`.
`;
}

/** Enough for an empty folder to build, and to show the shape. */
export const STARTER_PAGES: Record<string, string> = {
  'index.md': `---
title: Handbook
---

Each folder here is an area, and each Markdown file a document. Replace this text with what the map is for.
`,
  'handbook/index.md': `---
title: About this handbook
use_when: adding a page; where its file goes
---

This area is an example. Its \`index.md\` holds the line that says when to come here.
`,
  'handbook/adding-a-page.md': `---
title: Adding a page
use_when: You have something to write down and need to know where the file goes and what it starts with
---

Put a Markdown file in the folder where a reader would look for it. Start it with a \`title\` and a \`use_when\`
line, as this file does. The line says when to come to the page, and never gives the answer.
`,
};
