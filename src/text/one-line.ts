/** A copy. The parser's strings are slices of one buffer for each page, and a slice that is kept keeps it all. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}

/** Text that cannot break out of its row: no line ends, no control characters. */
export function oneLine(text: string): string {
  if (!/[^ -~]| {2}/.test(text)) return detach(text.trim());
  return detach(
    text
      .normalize('NFC')
      .replace(/\s{2,}|[^\S ]/g, ' ')
      .replace(/ ?\p{Cc}[ \p{Cc}]*/gu, ' ')
      .trim(),
  );
}

/** The form in which titles and anchors are compared when their punctuation may differ. */
export function lettersOf(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '');
}
