const LINK = /(!?)\[((?:[^[\]\\]|\\.)*)\]\(<?((?:[^()\s>]|\([^()\s]*\))*)>?(?: "[^"]*")?\)/g;

/**
 * The lines of an agent's Markdown as a person would read them. With `targets`, a link and an image say where they
 * lead, so that a change to one shows.
 */
export function listReadableLines(markdown: string, targets = false): string[] {
  let fence: string | undefined;
  const lines: string[] = [];
  let continues = false;
  for (const line of markdown.split('\n').map((one) => (fence ? one : one.replace(/^[\s>]*/, '')))) {
    const mark = /^[\s>]*(`{3,}|~{3,})/.exec(line)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    else if (fence) lines.push(line);
    else if (line && !/^\|[-:| ]+\|$/.test(line)) {
      const isNew = !continues || /^([-*+]|\d+[.)]) |^\|/.test(line);
      lines.push(isNew ? line : `${lines.pop()} ${line}`);
    }
    continues = !fence && !mark && line !== '';
    if (!fence && !mark && continues) lines.push(unmark(lines.pop() ?? '', targets));
  }
  return lines.filter((line) => line.trim());
}

function unmark(line: string, targets: boolean): string {
  const describe = (_: string, image: string, label: string, url: string): string =>
    targets ? `${image && '▣ '}${label} ‹${url.replace(/^id:/, '')}›` : label;
  return line
    .replace(LINK, describe)
    .split(/(`+)(.+?)\1/)
    .map((part, at) => (at % 3 === 2 ? part : at % 3 === 1 ? '' : unmarkProse(part)))
    .join('')
    .replace(/^\| *| *\|$/g, '')
    .replace(/ +\| +/g, ' │ ')
    .replace(/^[-*+] /, '• ');
}

function unmarkProse(text: string): string {
  return text
    .replace(/~~(.+?)~~/g, (_, struck: string) => struck.replace(/./gu, '$&\u0336'))
    .replace(/^#+ |\*\*|(?<![\w\\])_(?=\S)|(?<=[^\s\\])_(?!\w)/g, '')
    .replace(/\\([!-/:-@[-`{-~])/g, '$1');
}
