import { FingerpostError } from '../../model/diagnostic.ts';
import { type Arguments, quoted, textOf } from './arguments.ts';
import type { Call } from './call.ts';
import { type Handle, readHandle } from './handle.ts';

/* Every walk starts at hop 0, and every later step carries its reason. A refusal gives the call that would work. */

const REASON = '<your reason for this step>';

export function demandHandle(tool: string, args: Arguments, spell: Call['spell']): Handle {
  const given = textOf(args, 'walk');
  const handle = readHandle(given ?? '');
  if (handle) return handle;
  throw new FingerpostError(
    [
      given
        ? `Refused: ${quoted(given)} is not a walk handle. Copy it whole from the first line of map_start's reply, or start again.`
        : `Refused: ${tool} needs walk, the handle that map_start gives. Every walk starts there.`,
      `First: ${spell('map_start', { question: "<the user's question>" })}`,
      `Then: ${mended(tool, args, { walk: '<the handle>', why: textOf(args, 'why') ?? REASON }, spell)}`,
    ].join('\n'),
  );
}

export function demandReason(tool: string, args: Arguments, spell: Call['spell']): string {
  const why = textOf(args, 'why');
  if (why && /[\p{L}\p{N}]/u.test(why)) return why;
  const call = mended(tool, args, { walk: args.walk, why: REASON }, spell);
  throw new FingerpostError(`Refused: ${tool} needs why, your reason for this step in a few words.\nCall: ${call}`);
}

function mended(tool: string, args: Arguments, fix: Arguments, spell: Call['spell']): string {
  const whole = spell(tool, { ...fix, ...args, ...fix });
  return whole.length <= 1000 ? whole : `${spell(tool, { ...fix, why: REASON })}, with the other arguments as before`;
}
