import { childrenOf, type Icon, plainText, type TreeNode } from '../../model/tree.ts';

/* Most icons only decorate. This finds those that say something, for an agent and for a screen reader alike. */

const SET =
  /^(?:material|octicons|simple|lucide|tabler|mdi|seti|fontawesome(?:[-/](?:solid|regular|brands))?|(?:fa-\w+ |fa\w? )?fa)[-/:]/;

const SIGNS: [RegExp, string][] = [
  [/^(?:(?:circle|square|badge|approve)-)?(?:check|checkbox-marked|done|tick)(?:-(?:all|bold|check|circle))?$/, '✓'],
  [/^(?:(?:circle|square)-)?(?:close|x|xmark|times|cancel)(?:-(?:thick|circle))?$/, '✗'],
  [/^(?:(?:arrow|chevron)-right|right-arrow)$/, '→'],
  [/^(?:(?:arrow|chevron)-left|left-arrow)$/, '←'],
  [/^(?:arrow-up|up-arrow)$/, '↑'],
  [/^(?:arrow-down|down-arrow)$/, '↓'],
];

/** An icon's name without its set, size or style: `octicons-heart-fill-24` is `heart`. */
export function shortenIconName(name: string): string {
  const short = name.replace(SET, '').replace(/(?<=[a-z])(?=[A-Z])/g, '-');
  return short.toLowerCase().replace(/(?:-(?:outline|fill|filled|variant|alt)){0,3}(?:-(?:12|16|24|48))?$/, '');
}

export function isEmoji(name: string): boolean {
  return /^[^a-z]*[\p{Extended_Pictographic}\p{Regional_Indicator}]/iu.test(name);
}

/** The text of each icon among a node's children. It is empty for a decoration, and the map is absent if there is no icon. */
export function sayIcons(parent: TreeNode): Map<Icon, string> | undefined {
  const children = childrenOf(parent);
  if (!children.some(({ type }) => type === 'icon')) return undefined;
  const speaks = (node: TreeNode): boolean => node.type === 'image' || /\S/.test(plainText(node));
  const [first, last] = [children.findIndex(speaks), children.findLastIndex(speaks)];
  const isTitle = parent.type === 'label' || parent.type === 'heading' || parent.type === 'link';
  const said = new Map<Icon, string>();
  for (const [index, node] of children.entries()) {
    if (node.type !== 'icon') continue;
    const name = shortenIconName(node.name);
    const sign = name === 'x' && node.name.startsWith('simple') ? '' : SIGNS.find(([names]) => names.test(name))?.[1];
    const isNeeded = first < 0 ? parent.type !== 'paragraph' : first < index && index < last;
    const named = /^[\w -]+$/.test(name) ? `(${name.replaceAll('-', ' ')} icon)` : '';
    if (isEmoji(node.name)) said.set(node, isTitle && !isNeeded ? '' : node.name);
    else if (isNeeded) said.set(node, sign || named);
    // Before "Supported", a tick or a cross is part of the statement. Before a title, it is a picture.
    else said.set(node, sign && /[✓✗]/.test(sign) && !isTitle ? sign : '');
  }
  return said;
}
