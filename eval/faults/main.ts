// Plants faults in a map's lines, and reports the share that the truth rules catch beside their false alarms.
import { Command } from 'commander';
import { loadSources } from '../../src/load/sources.ts';
import { FingerpostError } from '../../src/model/diagnostic.ts';
import { seeded } from '../random.ts';
import { measureFaults } from './measure.ts';
import { findShortfalls, reportFaults } from './report.ts';

const program = new Command('faults')
  .description("plant faults in a map's lines, one at a time, and count those that `check` catches")
  .argument('<dir>', 'a content folder whose lines are written')
  .option('--seed <number>', 'which faults are drawn', Number, 1)
  .option('--sample <count>', 'the most faults of each kind', Number, Number.POSITIVE_INFINITY)
  .option('--verbose', 'list each miss and each false alarm')
  .option('--json', 'print the measurement as JSON')
  .parse();
const { seed, sample, verbose, json } = program.opts<{ seed: number; sample: number; verbose?: true; json?: true }>();
if (!Number.isInteger(seed) || !(sample >= 1))
  program.error('--seed and --sample take whole numbers.', { exitCode: 2 });

try {
  const measurement = await measureFaults(await loadSources(program.args[0] ?? ''), { random: seeded(seed), sample });
  console.log(json ? JSON.stringify(measurement, null, 2) : reportFaults(measurement, verbose));
  if (findShortfalls(measurement).length > 0) process.exitCode = 1;
} catch (error) {
  if (!(error instanceof FingerpostError)) throw error;
  program.error(error.message, { exitCode: 2 });
}
