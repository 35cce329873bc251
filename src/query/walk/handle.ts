import type { Day } from '../../model/day.ts';
import { pickShard } from '../../model/paths.ts';

/** All that a step needs to know of its walk. It is discipline, not access control: anyone can make one. */
export interface Handle {
  nonce: string;
  asOf: Day;
}

/** Crockford's base 32, which has no letter that looks like a digit. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const HANDLE = /^([0-9a-z]{10})-(\d{8})-([0-9a-z]{4})$/;

export function newNonce(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => ALPHABET[byte % 32]).join('');
}

/** For example `k3f9a2xq7b-20260401-1c9z`. */
export function writeHandle({ nonce, asOf }: Handle): string {
  const body = `${nonce}-${asOf.replaceAll('-', '')}`;
  return `${body}-${computeChecksum(body)}`;
}

/** Also takes the handle in quotes, or with the `walk:` that it was printed after. */
export function readHandle(text: string): Handle | undefined {
  const bare = text
    .slice(0, 100)
    .toLowerCase()
    .replace(/^\W*(walk:)?\W*|\W*$/g, '');
  const [, nonce, digits, checksum] = HANDLE.exec(bare) ?? [];
  if (!nonce || !digits || checksum !== computeChecksum(`${nonce}-${digits}`)) return undefined;
  // Every step reads a handle, so this does without `readDay`. A day past its month's end would roll over.
  const asOf = `${digits.slice(0, 4)}-${digits.slice(4, 6)}-${digits.slice(6)}`;
  return new Date(asOf).getUTCDate() === Number(digits.slice(6)) ? { nonce, asOf } : undefined;
}

function computeChecksum(body: string): string {
  // The largest prime that four digits of base 36 can hold.
  return pickShard(body, 1_679_609).toString(36).padStart(4, '0');
}
