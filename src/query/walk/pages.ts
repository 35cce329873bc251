import type { Block } from '../text/blocks.ts';

/** A reply stays under both, because one client cuts the middle out of anything longer. */
export const REPLY_LIMITS = { bytes: 8000, lines: 250 } as const;

/** What is left for the body once notices and the next call have their room. It never varies, so pages never shift. */
const BODY = { bytes: 6800, lines: 232 } as const;
const CARRY_BYTES = 1500;
const CARRY_LINES = 12;
const CUT_MARK = '… (in full on page 1)';
const SPLIT_MARK = ' [this line goes on]';

const encoder = new TextEncoder();

export function countBytes(text: string): number {
  return /[^ -~\n]/.test(text) ? encoder.encode(text).length : text.length;
}

/** The longest start of `text` within `bytes`, ending at a space where one is near. */
export function truncateToBytes(text: string, bytes: number): string {
  const { read } = encoder.encodeInto(text.slice(0, bytes + 1), new Uint8Array(bytes));
  if (read >= text.length) return text;
  const space = text.slice(0, read).lastIndexOf(' ');
  return text.slice(0, space > read / 2 ? space + 1 : read);
}

class Pager {
  readonly pages: string[] = [];
  private lines: string[] = [];
  private bytes = 0;

  add(block: Block): void {
    const lines = block.text.split('\n');
    const size = countBytes(block.text) + 2;
    // A block that has to be split anyway starts here, unless this page is nearly full.
    const small = size <= BODY.bytes / 2 && lines.length < BODY.lines / 2;
    const staysWhole = small && this.bytes > BODY.bytes / 4;
    const room = staysWhole ? this.fits(size, lines.length + 1) : this.fits(Math.min(size, 600), 6);
    if (!room) this.turn(block.opens ? undefined : block.carry);
    else if (!block.tight && this.lines.length > 0) this.push('');
    let fence: string | undefined;
    for (const line of lines) {
      this.addLine(line, block.carry, fence);
      fence = fenceAfter(line, fence);
    }
  }

  private addLine(line: string, carry: string | undefined, fence: string | undefined): void {
    const turn = (): void => {
      // Code that spans pages is closed and opened again, so that the reply's own words are never inside it.
      if (fence) this.push(fence);
      this.turn(carry);
      if (fence) this.push(fence);
    };
    const size = countBytes(line) + 1;
    if (!this.fits(size, 1) && (size <= BODY.bytes - CARRY_BYTES - 40 || !this.fits(200, 1))) turn();
    let rest = line;
    while (rest.length > BODY.bytes || !this.fits(countBytes(rest) + 1, 1)) {
      const head = truncateToBytes(rest, BODY.bytes - this.bytes - SPLIT_MARK.length - 1);
      this.push(head + SPLIT_MARK);
      rest = rest.slice(head.length);
      turn();
    }
    this.push(rest);
  }

  private fits(bytes: number, lines: number): boolean {
    return this.bytes + bytes <= BODY.bytes && this.lines.length + lines <= BODY.lines;
  }

  private push(line: string): void {
    this.lines.push(line);
    this.bytes += countBytes(line) + 1;
  }

  turn(carry?: string): void {
    this.pages.push(this.lines.join('\n'));
    this.lines = [];
    this.bytes = 0;
    if (!carry) return;
    // Each warning has its share, so that a long one cannot push another out.
    const lines = carry.split('\n', CARRY_LINES);
    const share =
      countBytes(carry) < CARRY_BYTES ? CARRY_BYTES : Math.floor(CARRY_BYTES / lines.length) - CUT_MARK.length - 4;
    for (const line of lines) this.push(countBytes(line) <= share ? line : truncateToBytes(line, share) + CUT_MARK);
    this.push('');
  }
}

function fenceAfter(line: string, open: string | undefined): string | undefined {
  const [, marks, rest] = /^ {0,3}(`{3,20}|~{3,20})(.*)/.exec(line) ?? [];
  if (!marks) return open;
  if (!open) return rest?.includes('`') ? undefined : marks;
  return marks.startsWith(open) && !rest?.trim() ? undefined : open;
}

/** Cuts a reply into pages between blocks, else between lines. Only a line longer than a page is split, and marked. */
export function paginate(blocks: Block[]): string[] {
  const pager = new Pager();
  for (const block of blocks) if (block.text) pager.add(block);
  pager.turn();
  return pager.pages;
}
