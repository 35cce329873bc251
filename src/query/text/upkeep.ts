/** The jobs that a team's own agent does for its map. The skill that `init` writes and the server's prompts are both made of these. */
export interface Job {
  name: string;
  title: string;
  /** What the job is about, where the asker must say. */
  argument?: { name: string; description: string };
  steps: string;
}

export const GROUND_RULES = `Change the map through change sets. One is YAML with a \`why\` and a list of \`decisions\`:

\`\`\`yaml
why: Say when to come to travel
decisions:
  - {op: reword, id: travel, line: [booking a trip, visas and work permits]}
  - {op: declare, id: travel/visas, keywords: [ESTA]}
  - {op: test, question: Do I need a permit to work abroad?, gold: travel/visas}
\`\`\`

An id is a page's path without its extension. Keep change sets outside the content folder, and commit the folder before you start. \`fingerpost apply DIR SET --dry-run\` shows the patch, and without that flag it makes one commit on a new branch. It refuses a set that would cause an error, and says why. Later sets build on the branch that is checked out, so switch to the new one to go on. Leave the merge to a person. Never state a fact that the pages do not.`;

export const JOBS: Job[] = [
  {
    name: 'adopt-folder',
    title: 'Adopt this folder',
    steps: `1. Run \`fingerpost check DIR\`, and mend its errors.
2. Run \`fingerpost survey DIR --out survey.yaml\`. Read the pages of each group, remove the decisions of any that is wrong, and apply the rest.
3. Write the lines of the top-level areas (together under 6,000 characters, since every walk reads them), then of the areas on the survey's work list, then of any page whose title does not say what it is for.
4. Give pages \`keywords\` for the everyday words and short forms that readers use and the text lacks.
5. Add a route test for each top-level area, in words that a newcomer would use. A test passes where its page is among the first eight.
6. Run \`fingerpost check DIR\` again, and mend each warning about a line that you wrote. Report the branch, and what you left.`,
  },
  {
    name: 'write-lines',
    title: 'Write the lines of this area',
    argument: { name: 'area', description: "The area's id." },
    steps: `1. Read the area's pages. A line says when to come, in the reader's words. It never gives the answer, and does not repeat the title.
2. Write each document's line as one sentence of under 200 characters. Where two pages look alike, say what differs.
3. Write the area's line as a list of clauses that has a word from each row's title or keywords, under 600 characters in all.
4. Put them in a change set as \`reword\` decisions, and apply it. Where it asks for a \`keep\`, reread that line first.
5. Run \`fingerpost check DIR\`, and mend what it says of these lines.`,
  },
  {
    name: 'mend-miss',
    title: 'Mend this miss',
    argument: { name: 'question', description: 'The question that went wrong.' },
    steps: `1. Run \`fingerpost build DIR --no-site --out OUT\` and \`fingerpost route OUT "QUESTION" --explain\`, and find the page that should have come first.
2. If a look-alike came first, run \`fingerpost survey DIR\`, and \`declare\` what separates them: \`applies_to\`, \`supersedes\` or \`elsewhere\`.
3. If the page lacks the asker's words, \`declare\` them as \`keywords\`, or \`reword\` its line. If no page answers, say so, and write none.
4. Add the question as a \`test\`, apply the set, and run \`fingerpost check DIR\`.`,
  },
];

/** In the open SKILL.md format. */
export function skillText(content: string): string {
  return `---
name: fingerpost
description: Keeps up a Fingerpost map of Markdown documents. Use it to adopt a folder of docs, to write or improve use_when lines, to declare look-alikes such as revisions and country variants, or to mend a question that was routed to the wrong page.
---

# Keeping up a Fingerpost map

DIR is \`${content}\`, from the repository's root.

${GROUND_RULES}

${JOBS.map(({ title, steps }) => `## ${title}\n\n${steps}`).join('\n\n')}
`;
}
