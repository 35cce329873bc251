import { type Measurement, TARGETS } from './measure.ts';
import { FAULT_KINDS, type FaultKind } from './plant.ts';

const NAMES: Record<FaultKind, string> = {
  swapped: "swapped with a sibling's",
  number: 'a changed number',
  dropped: 'a clause dropped from an area',
  foreign: "another area's clause added",
};

interface Tally {
  planted: number;
  caught: number;
}

function sumTallies({ kinds }: Measurement): Tally {
  const sum = (key: keyof Tally): number => FAULT_KINDS.reduce((total, kind) => total + kinds[kind][key], 0);
  return { planted: sum('planted'), caught: sum('caught') };
}

/** The targets that the measurement misses. The share caught is over all faults; each kind's is reported beside it. */
export function findShortfalls(measurement: Measurement): string[] {
  const { planted, caught } = sumTallies(measurement);
  if (planted === 0) return ['no fault could be planted: the map has no written lines'];
  const noisy = measurement.falseAlarms.length > measurement.documents * TARGETS.falseAlarms;
  return [
    ...(caught < planted * TARGETS.caught ? ['too few faults are caught'] : []),
    ...(noisy ? ['too many false alarms'] : []),
  ];
}

export function reportFaults(measurement: Measurement, verbose = false): string {
  const { documents, falseAlarms, kinds } = measurement;
  const row = (name: string, { planted, caught }: Tally): string => {
    const share = planted > 0 ? `${((100 * caught) / planted).toFixed(1)}%` : '-';
    const below = caught < planted * TARGETS.caught ? `  under ${TARGETS.caught * 100}%` : '';
    return `${name.padEnd(32)}${String(planted).padStart(7)}${String(caught).padStart(8)}${share.padStart(8)}${below}`;
  };
  const byRule = [...Map.groupBy(falseAlarms, ({ rule }) => rule)].map(([rule, found]) => `${rule} ${found.length}`);
  const shortfalls = findShortfalls(measurement);
  const details = [
    ...FAULT_KINDS.flatMap((kind) => kinds[kind].missed.map((what) => `missed (${kind}) ${what}`)),
    ...falseAlarms.map(({ rule, file, message }) => `false alarm (${rule}) ${file}: ${message}`),
    '',
  ];
  return [
    ...(verbose ? details : []),
    `${'Fault'.padEnd(32)}Planted  Caught   Share`,
    ...FAULT_KINDS.map((kind) => row(NAMES[kind], kinds[kind])),
    row('all', sumTallies(measurement)),
    '',
    `False alarms on the clean map: ${falseAlarms.length} in ${documents} documents${byRule.length > 0 ? ` (${byRule.join(', ')})` : ''}`,
    `Targets: ${TARGETS.caught * 100}% of all faults caught, and at most one false alarm in ${1 / TARGETS.falseAlarms} documents.`,
    shortfalls.length > 0 ? `Missed: ${shortfalls.join('; ')}.` : 'Both are met.',
  ].join('\n');
}
