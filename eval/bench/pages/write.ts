import { posix } from 'node:path';
import { type Random, seeded } from '../../random.ts';
import type { PlannedPage } from './plan.ts';
import { commonWord } from './vocabulary.ts';

export const PAGE_BYTES = 4096;

const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** One page of about 4 KB, in Markdown that every peer reads. One in four has code, and one in eight a table. */
export function writePage(pages: readonly PlannedPage[], index: number, seed: number): string {
  const random = seeded(seed * 1_000_003 + index * 7919);
  const { path, topics } = pages[index] as PlannedPage;
  const [first, second, third] = topics;
  const word = (): string => (random.between(1, 12) === 1 ? random.pick(topics) : commonWord(random));
  const words = (min: number, max: number): string => Array.from({ length: random.between(min, max) }, word).join(' ');
  const link = (): string => {
    // Most links stay close by.
    const reach = random.between(1, 4) === 1 ? pages.length : 20;
    const target = pages[random.between(Math.max(0, index - reach), Math.min(pages.length - 1, index + reach))];
    const relative = posix.relative(posix.dirname(path), target?.path ?? path);
    return `[${target?.topics.slice(0, 2).join(' ')}](${relative.startsWith('.') ? '' : './'}${relative})`;
  };
  const inline = [link, link, (): string => `**${words(1, 3)}**`, (): string => `\`${word()}\``];
  const sentence = (): string =>
    `${capital(words(4, 9))} ${random.between(1, 4) === 1 ? `${random.pick(inline)()} ` : ''}${words(3, 9)}.`;
  const paragraph = (): string => Array.from({ length: random.between(2, 4) }, sentence).join(' ');
  const list = (): string => Array.from({ length: random.between(3, 5) }, () => `- ${capital(words(4, 9))}`).join('\n');

  const line = `questions about ${first} ${third}, or ${second} for ${topics.at(-1)} ${commonWord(random)}`;
  let text = `---\ntitle: ${capital(`${first} ${second}`)}\nuse_when: ${line}\n---\n\n`;
  text += `${capital(topics.join(' '))} ${words(4, 8)}. ${paragraph()}\n`;
  for (let section = 0; text.length < PAGE_BYTES - 200; section++) {
    text += `\n${section % 3 === 2 ? '###' : '##'} ${capital(`${random.pick(topics)} ${words(1, 3)}`)}\n\n${paragraph()}\n`;
    if (section === 0 && index % 4 === 1) text += `\n${codeBlock(random, topics)}\n`;
    if (section === 1 && index % 8 === 2) text += `\n${table(random, words)}\n`;
    if (text.length < PAGE_BYTES - 200) text += `\n${section % 3 === 1 ? list() : paragraph()}\n`;
  }
  return text;
}

function codeBlock(random: Random, topics: string[]): string {
  const name = (): string => random.pick(topics);
  const number = (): number => random.between(1, 500);
  const [language, line] = random.pick<[string, () => string]>([
    ['js', () => `const ${name()}${number()} = await ${name()}('${name()}', { limit: ${number()} });`],
    ['python', () => `${name()} = ${name()}("${name()}", limit=${number()})`],
    ['yaml', () => `${name()}_${number()}: [${name()}, ${number()}]`],
    ['bash', () => `${name()} --${name()} ${number()} | grep "${name()}"`],
  ]);
  return [`\`\`\`${language}`, ...Array.from({ length: random.between(4, 8) }, line), '```'].join('\n');
}

function table(random: Random, words: (min: number, max: number) => string): string {
  const row = (): string => `| ${words(1, 2)} | ${words(2, 4)} | ${random.between(1, 900)} |`;
  return ['| Name | Meaning | Amount |', '|---|---|---|', row(), row(), row(), row()].join('\n');
}
