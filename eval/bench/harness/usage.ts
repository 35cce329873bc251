// What processes use, from Linux's /proc. Elsewhere these give NaN, which a report shows as not measured.
import { readdirSync, readFileSync } from 'node:fs';

export const MB = 1024 * 1024;
const SAMPLE_MS = 50;
const TICKS_A_SECOND = 100;

/** A process may end between any two reads. */
function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** The fields of a process's `stat` that follow its name. */
function readProcess(pid: string): string[] {
  return read(`/proc/${pid}/stat`).split(') ').at(-1)?.split(' ') ?? [];
}

let parents = new Map<string, string | undefined>();

/** Only a new process has its parent looked up, so that sampling takes little from what is being timed. */
export function listProcessTree(root: string): string[] {
  if (process.platform !== 'linux') return [root];
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  parents = new Map(pids.map((pid) => [pid, parents.get(pid) ?? readProcess(pid)[1]]));
  const tree = [root];
  for (const member of tree) tree.push(...pids.filter((pid) => parents.get(pid) === member));
  return tree;
}

/** In MB: what a process and its descendants hold now, and the most that any one of them has held. */
export function measureMemory(pid: number): { now: number; peak: number } {
  if (process.platform !== 'linux') return { now: Number.NaN, peak: Number.NaN };
  const statuses = listProcessTree(String(pid)).map((member) => read(`/proc/${member}/status`));
  const sizes = (field: RegExp): number[] => statuses.map((status) => Number(field.exec(status)?.[1] ?? 0) / 1024);
  const now = sizes(/VmRSS:\s*(\d+)/).reduce((sum, size) => sum + size, 0);
  return { now, peak: Math.max(now, ...sizes(/VmHWM:\s*(\d+)/)) };
}

/** Samples a process tree until the returned function is called, which gives its peak in MB. */
export function watchMemory(pid: number, onSample?: (peak: number) => void): () => number {
  let peak = measureMemory(pid).peak;
  const timer = setInterval(() => {
    peak = Math.max(peak, measureMemory(pid).peak);
    onSample?.(peak);
  }, SAMPLE_MS).unref();
  return () => {
    clearInterval(timer);
    return peak;
  };
}

/** The processor time of every child that has ended so far. Unlike the clock, it means the same on a busy machine. */
export function childrenCpuSeconds(): number {
  const fields = readProcess('self');
  return (Number(fields[13]) + Number(fields[14])) / TICKS_A_SECOND;
}
