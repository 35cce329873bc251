import { FingerpostError } from '../../model/diagnostic.ts';
import { type Arguments, quoted, textArgument } from './arguments.ts';
import type { Call } from './call.ts';
import { type Handle, readHandle } from './handle.ts';

/* Every walk starts at hop 0, and every later step carries its reason. A refusal gives the call that would work. */

const REASON = '<your reason for this step>';

export function demandHandle(tool: string, args: Arguments, format: Call['formatCall']): Handle {
  const given = textArgument(args, 'walk');
  const handle = readHandle(given ?? '');
  if (handle) return handle;
  throw new FingerpostError(
    [
      given
        ? `Refused: ${quoted(given)} is not a walk handle. Copy it whole from the first line of map_start's reply, or start again.`
        : `Refused: ${tool} needs walk, the handle that map_start gives. Every walk starts there.`,
      `First: ${format('map_start', { question: "<the user's question>" })}`,
      `Then: ${amend(tool, args, { walk: '<the handle>', why: textArgument(args, 'why') ?? REASON }, format)}`,
    ].join('\n'),
  );
}

export function demandReason(tool: string, args: Arguments, format: Call['formatCall']): string {
  const why = textArgument(args, 'why');
  if (why && /[\p{L}\p{N}]/u.test(why)) return why;
  const call = amend(tool, args, { walk: args.walk, why: REASON }, format);
  throw new FingerpostError(`Refused: ${tool} needs why, your reason for this step in a few words.\nCall: ${call}`);
}

function amend(tool: string, args: Arguments, fix: Arguments, format: Call['formatCall']): string {
  const whole = format(tool, { ...fix, ...args, ...fix });
  return whole.length <= 1000 ? whole : `${format(tool, { ...fix, why: REASON })}, with the other arguments as before`;
}
