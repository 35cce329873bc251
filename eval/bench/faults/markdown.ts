import { figure } from '../harness/figures.ts';
import { writeTree } from '../harness/files.ts';
import { describeEnding, type Ending } from '../harness/program.ts';
import type { Workspace } from '../harness/workspace.ts';
import type { Outcome } from './fault.ts';
import { SHAPES, type Shape } from './shapes.ts';

const CAPS = { memoryCap: 2048, ulimit: '-t 60' };
const STEP = 4;
/** Twice what proportion would give, and half of what a square would. */
const MAX_GROWTH = 2 * STEP;
/** Differences in processor time below this are noise. */
const NOISE_SECONDS = 0.25;

/** Builds each pathological page at two sizes. Beyond what a plain page costs, time must grow with the size. */
export async function* markdown(workspace: Workspace): AsyncIterable<Outcome> {
  const build = (pages: string[], flags: string[]): Promise<Ending> => {
    const dir = workspace.empty('shapes');
    writeTree(dir, Object.fromEntries(pages.map((text, index) => [`area/page-${index}.md`, `# Page\n\n${text}\n`])));
    const env = { FINGERPOST_CACHE: workspace.empty('cache') };
    return workspace.fingerpost(['build', dir, '--out', workspace.empty('shapes-out'), ...flags], { ...CAPS, env })
      .ended;
  };
  const compare = async (trial: string, shapes: Shape[], flags: string[], plain: Ending): Promise<Outcome> => {
    const pages = (divisor: number): string[] =>
      shapes.map(({ kilobytes, write }) => write((kilobytes * 1024) / divisor));
    const [small, large] = [await build(pages(STEP), flags), await build(pages(1), flags)];
    const problems = [small, large].filter(({ code }) => code !== 0).map(describeEnding);
    const growth = (large.cpuSeconds - plain.cpuSeconds) / Math.max(NOISE_SECONDS, small.cpuSeconds - plain.cpuSeconds);
    if (!(growth <= MAX_GROWTH)) problems.push(`${STEP} times the size took ${figure(growth)} times as long.`);
    const size = shapes.reduce((sum, { kilobytes }) => sum + kilobytes, 0);
    const result = `${figure(small.cpuSeconds, 's')} for ${figure(size / STEP, 'KB')}, ${figure(large.cpuSeconds, 's')} for ${figure(size, 'KB')}`;
    return { trial, result, problems };
  };

  const plain = await build(['Text.'], ['--no-site']);
  const sound: Shape[] = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    const outcome = await compare(name, [shape], ['--no-site'], plain);
    if (outcome.problems.length === 0) sound.push(shape);
    yield outcome;
  }
  yield await compare(`The site of the ${sound.length} that held`, sound, [], await build(['Text.'], []));
}
