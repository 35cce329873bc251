import type { Asked, Usage } from '../arm.ts';

/** A model, and the means by which it uses an MCP server. */
export interface Agent {
  name: string;
  /** What tells it apart from an agent of the same name. */
  identity: string;
  /** It adds each request to the run's spending as it goes. Otherwise a conversation is added when it ends. */
  metered?: true;
  /** One fresh conversation. Without `usage`, the agent does not say what it used. */
  converse(prompt: string, serverUrl: string): Promise<{ answer: string; usage?: Usage }>;
}

/** The same words for every arm. How to use the tools is for the server to say, as it would to any agent. */
export function writePrompt({ question, asOf, today }: Asked): string {
  return [
    'Answer the question below from the documents that your tools reach, and from nothing else.',
    `Today is ${today}.${asOf ? ` The question is about ${asOf}.` : ''} Nobody can reply to questions of yours.`,
    'End with a line that gives the ids of the documents that hold the answer, best first: "SOURCES: id, id".',
    'If the documents hold no answer, say so, and end with "SOURCES: none".',
    '',
    `Question: ${question}`,
  ].join('\n');
}

const SOURCES = /(?:^|[\s*_"])SOURCES[*_]*:[*_]*(.*(?:\n+[ \t]*[-*] .*)*)/gi;

/** The references in an answer's last SOURCES line, or nothing when it has no such line. */
export function citedSources(answer: string): string[] | undefined {
  const listed = [...answer.matchAll(SOURCES)].at(-1)?.[1];
  return listed
    ?.split(/[,;\n]/)
    .map((part) => /\]\((?:id:)?([^)]+)\)/.exec(part)?.[1] ?? part.replace(/^[\s*`"'[-]+|[\s*`"'\].]+$/g, ''))
    .filter((part) => part !== '' && part.toLowerCase() !== 'none');
}

/** What the person would read. */
export function withoutSources(answer: string): string {
  return answer.replace(SOURCES, '');
}
