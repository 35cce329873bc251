/** A piece of an agent's text that stays on one page when it can. */
export interface Block {
  text: string;
  /** Said first on a page that starts at or inside this block: whose text it is, and any warning that holds for it. */
  carry?: string;
  /** Follows the block before it with no blank line, as the rows of a table do. */
  tight?: boolean;
  /** The block itself says what `carry` does, so only a page that starts inside it needs that. */
  opens?: boolean;
}

/** Cuts a list at its paragraphs and rows. What is indented beneath a row stays with it, as does its group's heading. */
export function splitBlocks(text: string, carry?: string): Block[] {
  return text
    .split('\n\n')
    .flatMap((paragraph, place) =>
      paragraph
        .split(/(?<!”:)\n(?= *- )/)
        .map((row, index) => ({ text: row, tight: index > 0, carry, opens: place + index === 0 })),
    );
}

export function joinBlocks(blocks: Block[]): string {
  const said = blocks.filter(({ text }) => text !== '');
  return said.map(({ text, tight }, index) => (index === 0 ? text : `${tight ? '\n' : '\n\n'}${text}`)).join('');
}
