import type { MapNode } from '../../model/corpus.ts';
import type { Site } from '../site.ts';

export const SKETCH_WIDTH = 500;

const MOST_BRANCHES = 4;
const MOST_STATIONS = 12;
const MOST_BRANCH_STATIONS = 8;
/** The width of a letter, where labels are largest. */
const LETTER = 8;
const LANE = 24;
const STEP = 21;

export interface Station {
  id: string;
  title: string;
  x: number;
  area: boolean;
}

/** One line of a sketch: the area's own documents, or one of its sub-areas. */
export interface Lane {
  /** The sub-area's. Empty for the area's own documents. */
  id: string;
  path: string;
  y: number;
  stations: Station[];
  label: string;
  labelX: number;
}

/** An area drawn as a small railway map. Its size is bounded, whatever the area holds. */
export function sketchArea(site: Site, area: MapNode): { lanes: Lane[]; height: number } {
  const children = area.listed.map(site.node);
  const branches = children.filter(({ kind }) => kind === 'area').slice(0, MOST_BRANCHES);
  const own = children.filter((child) => !branches.includes(child));
  const top = LANE / 2;

  const lane = (id: string, held: MapNode[], index: number, name: string): Lane => {
    const y = top + index * LANE;
    // Lower branches leave the trunk sooner, so that no two lines cross.
    const fork = 10 + (branches.length - index) * 9;
    const first = 30 + branches.length * 9 + (branches.length > 0 ? 8 : 0);
    const stations = held
      .slice(0, name ? MOST_BRANCH_STATIONS : MOST_STATIONS)
      .map(({ id, title, kind }, place) => ({ id, title, x: first + place * STEP, area: kind === 'area' }));
    const end = stations.at(-1)?.x ?? fork;
    const left = held.length - stations.length;
    const path = index === 0 ? `M0 ${y}H${end}` : `M0 ${top}H${fork}q9 0 9 9V${y - 9}q0 9 9 9H${end}`;
    const more = left > 0 ? ` +${site.wording.number(left)}` : '';
    const label = (shortened(name, (SKETCH_WIDTH - end - 13) / LETTER - more.length) + more).trim();
    return { id, path, y, stations, label, labelX: end + 13 };
  };
  const trunk = own.length > 0 ? [{ id: '', held: own, name: '' }] : [];
  const lines = [
    ...trunk,
    ...branches.map(({ id, title, listed }) => ({ id, held: listed.map(site.node), name: title })),
  ];
  const lanes = lines.map(({ id, held, name }, index) => lane(id, held, index, name));
  return { lanes, height: lanes.length * LANE };
}

function shortened(name: string, width: number): string {
  const letters = [...name];
  const room = Math.floor(/[\u2e80-\ud7af]/.test(name) ? width / 2 : width);
  return letters.length > room
    ? `${letters
        .slice(0, room - 1)
        .join('')
        .trimEnd()}…`
    : name;
}
