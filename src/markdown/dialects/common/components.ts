import { type Element, type TreeNode, textNode } from '../../../model/tree.ts';
import { apart, callout, group, tab } from '../../tree/parts.ts';
import type { Component } from '../dialect.ts';

/** The first of these attributes that the element has, as words. */
export function attributeWords({ attributes, computed }: Element, ...keys: string[]): TreeNode[] {
  const key = keys.find((name) => attributes[name] || computed?.[name]) ?? '';
  if (attributes[key]) return [textNode(attributes[key])];
  return computed?.[key] ? [{ type: 'expression', value: computed[key] }] : [];
}

const aside: Component = (element) => [
  callout(element.attributes.type || 'note', attributeWords(element, 'title'), element.children),
];
const oneTab: Component = (element) => [tab(attributeWords(element, 'label', 'title', 'value'), element.children)];

/** Every page has these, whether or not it imports them from somewhere that is absent. */
export const BUILT_IN: Record<string, Component> = {
  Callout: aside,
  Tabs: ({ children }) => apart(children),
  Tab: oneTab,
  Steps: ({ children }) =>
    apart(children.some(({ type }) => type === 'list') ? [group('steps', undefined, children)] : children),
  Aside: aside,
  TabItem: oneTab,
};
