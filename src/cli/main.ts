import { CommanderError } from 'commander';
import { FingerpostError } from '../model/diagnostic.ts';
import { createProgram } from './program.ts';

/** Exit 1 is for content that fails, which commands set themselves. Whatever is thrown is a wrong call or a failed tool. */
function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof CommanderError) return;
  const plain = error instanceof FingerpostError || (error instanceof Error && 'syscall' in error);
  console.error(plain ? `fingerpost: ${error.message}` : error);
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});

await createProgram(process.argv[2])
  .then((program) => program.parseAsync())
  .catch(fail);
