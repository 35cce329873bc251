/** Other generators' syntax, as it looks when it was not read. These share no code with the dialects that they judge. */
const SIGNS: Record<string, RegExp> = {
  admonition: /^\s*(!!!|\?\?\?\+?) \w/m,
  tab: /^\s*===[+!]? ["“]/m,
  container: /^\s*(:::|\/\/\/ \w)/m,
  attributes: /\{:? ?([.#][a-z][\w-]*|[a-z-]+=["“\w])[^{}\n]{0,200}\}/,
  icon: /(?<![\w:]):(material|octicons|fontawesome|simple)-[\w-]+:/,
  keys: /\+\+[a-z]+(\+\w+)*\+\+/,
  include: /--8<--|^\s*<<< |@include:|\{\{ ?#\w/m,
  contents: /\[\[toc\]\]|^\[TOC\]/im,
  import: /^(import .{1,200} from ["'“‘]|export (const|default|function) )/m,
  component: /<\/?[A-Z][a-z]\w*( [a-z]+=| ?\/>)|<\/[A-Z][a-z]\w*>|<script setup/,
  template: /\{\{[<%]|\{% ?\w|\{\{ ?\$?\w|\{(props|frontMatter|frontmatter)\./,
  alert: /\[![A-Za-z]+\]/,
  abbreviation: /^\*\[[^\]\n]+\]:/m,
  fence: /^\s*```/m,
  markdown: /\]\(\.{0,2}\/|^#{2,6} \p{L}|^\s*\|? ?:?-{3,}:? ?\|/mu,
};

/** The first piece of raw syntax in a text, with its kind. */
export function findRawSyntax(prose: string): string | undefined {
  for (const [kind, sign] of Object.entries(SIGNS)) {
    const at = prose.search(sign);
    if (at >= 0) return `${kind}: ${prose.slice(at).trim().slice(0, 70).replaceAll('\n', ' ')}`;
  }
  return undefined;
}
