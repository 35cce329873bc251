// Writes docs/cli.md from the commands themselves, so that it says what --help does.
import type { Command } from 'commander';
import { createProgram } from '../src/cli/program.ts';
import { writeGenerated } from './reference/write.ts';

function sectionOf(command: Command): string[] {
  const help = command.createHelp();
  const row = (term: string, meaning: string): string =>
    `| \`${term}\` | ${meaning} |`.replace(/(?<=\S)\|(?=\S)/g, '\\|');
  const rows = [
    ...help.visibleArguments(command).map((argument) => row(argument.name(), help.argumentDescription(argument))),
    ...command.options.map((option) => row(option.flags, help.optionDescription(option))),
  ];
  return [
    `## ${command.name()}`,
    `${command.description()}.`,
    `\`\`\`\n${help.commandUsage(command)}\n\`\`\``,
    ['| Argument | Meaning |', '|---|---|', ...rows].join('\n'),
  ];
}

const page = [
  '<!-- Generated from src/cli/commands by `npm run generate`. -->',
  '# The command line',
  'In a clone, write `npm run -s fingerpost --` in place of `fingerpost`. A `dir` is a content folder, and a `map` is a built folder or its URL. Results go to stdout, and progress to stderr.',
  '| Exit code | Meaning |\n|---|---|\n| 0 | Fine |\n| 1 | The content, or the check, failed |\n| 2 | A wrong call, or the tool failed |',
  ...(await createProgram()).commands.flatMap(sectionOf),
];
process.exitCode = writeGenerated({ 'docs/cli.md': `${page.join('\n\n')}\n` }, process.argv);
