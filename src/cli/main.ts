import { COMMANDS } from './program.ts';
import { runProgram } from './run.ts';

await runProgram(COMMANDS);
