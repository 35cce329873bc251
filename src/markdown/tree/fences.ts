import type { Code } from 'mdast';

const TITLE = /(?:^|\s)(?:title|filename)=(?:"([^"]*)"|'([^']*)'|(\S+))|(?:^|\s)\[([^\]]+)\]/;
const RANGES =
  /(?:^|\s)(?:(ins|del|mark|highlight|focus)=)?\{([\d\s,-]+)\}|(?:^|\s)hl_lines=(?:"([\d\s,-]*)"|'([\d\s,-]*)')/g;

/** Takes the title and the marked lines from what follows a fence, in each generator's spelling. The rest stays in `meta`. */
export function readFence(node: Code): Code {
  if (!node.meta && !/[{[]/.test(node.lang ?? '')) return node;
  const [, lang = '', rest = ''] = /^([^\s{[=]*)(?![^\s{[])(.*)/s.exec(
    [node.lang, node.meta].filter(Boolean).join(' '),
  ) ?? ['', '', `${node.lang} ${node.meta ?? ''}`];
  const data = { ...node.data };
  const count = node.value.split('\n').length;
  const meta = ` ${rest}`
    .replace(TITLE, (_, ...spellings) => {
      data.title = spellings.slice(0, 4).find(Boolean);
      return '';
    })
    .replace(RANGES, (_, kind = 'mark', ...spellings) => {
      for (const [, from, to = from] of String(spellings.slice(0, 3).find(Boolean) ?? '').matchAll(
        /(\d+)(?:-(\d+))?/g,
      )) {
        data.marks ??= {};
        for (let line = Number(from); line <= Math.min(Number(to), count); line++)
          data.marks[line] = kind === 'ins' || kind === 'del' ? kind : 'mark';
      }
      return '';
    });
  return { ...node, lang: lang || null, meta: meta.trim() || null, data };
}
