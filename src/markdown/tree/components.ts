import { type Element, type Tone, type TreeNode, textNode, wrap } from '../../model/tree.ts';
import { arrange, asBlocks } from './arrange.ts';
import { anchorOnly } from './elements.ts';

/* What a component becomes. One that is not built in keeps its label, its description and its children. */

const TONES: [Tone, RegExp][] = [
  ['tip', /^(tip|hint|success)$/],
  ['warning', /^(warning|caution|attention|important)$/],
  ['danger', /^(danger|error)$/],
];

export function callout(name: string, label: TreeNode[], children: TreeNode[], tone?: Tone): TreeNode {
  const kind = name.toLowerCase();
  const fields = { kind, tone: tone ?? TONES.find(([, kinds]) => kinds.test(kind))?.[0] ?? 'note' };
  return wrap('callout', label.length > 0 ? [wrap('label', label), ...children] : children, fields);
}

/** The first of these attributes that the element has, as text. */
function attributeText({ attributes, computed }: Element, ...keys: string[]): TreeNode[] {
  const key = keys.find((name) => attributes[name] || computed?.[name]) ?? '';
  if (attributes[key]) return [textNode(attributes[key])];
  return computed?.[key] ? [{ type: 'expression', value: computed[key] }] : [];
}

const aside = (element: Element): TreeNode =>
  callout(element.attributes.type || 'note', attributeText(element, 'title'), element.children);
const tab = (element: Element): TreeNode =>
  wrap('tab', [wrap('label', attributeText(element, 'label', 'title')), ...element.children]);

const BUILT_IN: Record<string, (element: Element) => TreeNode> = {
  Callout: aside,
  Tabs: ({ children }) => wrap('tabs', children),
  Tab: tab,
  Steps: ({ children }) => wrap('steps', children),
  Aside: aside,
  TabItem: tab,
};

/** Every page has these, whether or not it imports them from somewhere that is absent. */
export const BUILT_IN_COMPONENTS: readonly string[] = Object.keys(BUILT_IN);

export function isComponent(name: string): boolean {
  return Object.hasOwn(BUILT_IN, name);
}

export function fromComponent(element: Element): TreeNode[] {
  const { name, attributes, inline, position } = element;
  const anchor: TreeNode[] = attributes.id
    ? [{ type: 'element', name: 'a', attributes: anchorOnly(attributes), inline, children: [] }]
    : [];
  if (isComponent(name)) return [...anchor, (BUILT_IN[name] as (element: Element) => TreeNode)(element)];

  const { label = attributes.title ?? attributes.text, description, code, lang, href } = attributes;
  const linked = (content: TreeNode[]): TreeNode[] =>
    href ? [wrap('link', content, { url: href, position })] : content;
  const heading = label ? linked([wrap('strong', [textNode(label)])]) : [];
  const content = label ? element.children : linked(element.children);
  if (inline) return [...anchor, ...heading, ...(label && content.length > 0 ? [textNode(' ')] : []), ...content];
  const sample: TreeNode[] = code && content.length === 0 ? [{ type: 'code', value: code, lang }] : content;
  const parts = [heading, description ? [textNode(description)] : [], sample];
  const blocks = parts.flatMap((nodes) => asBlocks(nodes.flatMap(arrange)));
  const about: TreeNode = {
    type: 'element',
    name: 'div',
    attributes: {},
    inline,
    children: blocks,
    data: { about: href },
  };
  return [...anchor, ...(href ? [about] : blocks)];
}
