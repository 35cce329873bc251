import type { Day } from '../../model/day.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import { keyOf } from '../../model/id.ts';
import type { PublishedMap } from '../map.ts';
import { ReadFailure } from '../read-failure.ts';
import type { TextOptions } from '../text/options.ts';
import type { Mount } from './mount.ts';

export const NO_MAP =
  'No map is mounted. To add one, build it with `fingerpost build DIR --out OUT`, and start this server as ' +
  '`fingerpost mcp OUT` or `fingerpost mcp URL`. Several can be listed under `maps` in a file given with --settings.';

/** A mount, and the build of its map that one call uses throughout. */
export interface OpenedMap {
  mount: Mount;
  map: PublishedMap;
  /** The name that its ids begin with. Set only where there are several maps. */
  under?: string;
}

export interface Unreachable {
  mount: Mount;
  problem: string;
}

/** How long a list of several maps waits for one. A map that failed last time is not waited for as long again. */
const PATIENCE_MS = { usual: 3000, afterFailure: 500 };
const failedLast = new WeakSet<Mount>();

/** The maps as one call sees them. Each is opened only when it is asked for. */
export class MountedMaps {
  readonly mounts: Mount[];
  private readonly opened = new Map<Mount, Promise<OpenedMap>>();
  private readonly used: OpenedMap[] = [];

  constructor(mounts: Mount[]) {
    this.mounts = mounts;
  }

  get several(): boolean {
    return this.mounts.length > 1;
  }

  named(name: string | undefined): Mount | undefined {
    return this.mounts.find((mount) => keyOf(mount.name) === keyOf(name ?? ''));
  }

  open(mount: Mount, check = false): Promise<OpenedMap> {
    const opening =
      this.opened.get(mount) ??
      mount.open(check).then(
        (map): OpenedMap => {
          failedLast.delete(mount);
          const opened = { mount, map, ...(this.several && { under: mount.name }) };
          this.used.push(opened);
          return opened;
        },
        (error: unknown) => {
          throw error instanceof FingerpostError ? new UnreachableError(mount, error) : error;
        },
      );
    this.opened.set(mount, opening);
    return opening;
  }

  async tryOpen(mount: Mount, check = false): Promise<OpenedMap | Unreachable> {
    try {
      return await this.open(mount, check);
    } catch (error) {
      if (!(error instanceof UnreachableError)) throw error;
      return { mount, problem: error.message };
    }
  }

  /** Every map, or why it cannot be had. A slow one does not hold up the others. */
  openAll(check = false): Promise<(OpenedMap | Unreachable)[]> {
    return Promise.all(
      this.mounts.map(async (mount) => {
        const patience = failedLast.has(mount) ? PATIENCE_MS.afterFailure : PATIENCE_MS.usual;
        let timer: ReturnType<typeof setTimeout> | undefined;
        const late = new Promise<Unreachable>((giveUp) => {
          timer = setTimeout(giveUp, patience, {
            mount,
            problem: `The map "${mount.name}" is unreachable. It has not answered in time.`,
          });
        });
        const outcome = await Promise.race([this.tryOpen(mount, check), late]).finally(() => clearTimeout(timer));
        if ('problem' in outcome) failedLast.add(mount);
        return outcome;
      }),
    );
  }

  /** After a file failed to load: whether a map that this call used has a new build. */
  async redeployed(): Promise<boolean> {
    const changed = this.used.map(async ({ mount, map }) => (await mount.open(true).catch(() => map)) !== map);
    return (await Promise.all(changed)).includes(true);
  }
}

/** A map whose manifest cannot be had. */
export class UnreachableError extends FingerpostError {
  constructor(mount: Mount, cause: Error) {
    super(`The map "${mount.name}" is unreachable. ${cause.message}`, { cause });
  }
}

export function isOutage(error: unknown): error is UnreachableError | ReadFailure {
  return error instanceof UnreachableError || error instanceof ReadFailure;
}

/** The address of the map's site, for citing: the one that it states, else the one that it is read from. */
export function findSiteUrl({ map, mount }: OpenedMap): string | undefined {
  return map.manifest.url ?? (/^https?:\/\//.test(mount.source) ? mount.source : undefined);
}

export function makeTextOptions(opened: OpenedMap, date: Day): TextOptions {
  return { date, under: opened.under, siteUrl: findSiteUrl(opened) };
}
