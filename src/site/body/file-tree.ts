import type { Element, ElementContent } from 'hast';
import { element } from './element.ts';
import { drawIcon, isIcon } from './icons.ts';

/** A drawn list as files and folders. An entry's first word is its name, and the rest a comment. */
export function drawFileTree(lists: ElementContent[]): Element {
  lists.filter(isList).forEach(drawEntries);
  return element('div', { className: ['files'], dir: 'ltr' }, lists);
}

function isList(node: ElementContent): node is Element {
  return node.type === 'element' && node.tagName === 'ul';
}

function drawEntries(list: Element): void {
  for (const item of list.children) {
    if (item.type !== 'element') continue;
    const nested = item.children.filter(isList);
    const parts = item.children
      .filter((child) => !nested.includes(child as Element))
      .flatMap((child) => (child.type === 'element' && child.tagName === 'p' ? child.children : child));
    const [first, ...comment] = parts.slice(parts.findIndex((part) => !isIcon(part) && readText(part).trim()));
    const [, word, after] = (first?.type === 'text' && /^\s*(\S+)(.*)/s.exec(first.value)) || [];
    const name = word ?? (first ? readText(first) : '');
    const isFolder = nested.length > 0 || name.endsWith('/');
    const icon = /^(\.\.\.|…)$/.test(name) ? [] : drawIcon(isFolder ? 'folder' : 'file');
    item.properties.className = isFolder ? ['folder'] : undefined;
    item.children = [...icon, word ?? first ?? '', element('small', {}, [after ?? '', ...comment]), ...nested].map(
      (child) => (typeof child === 'string' ? { type: 'text', value: child } : child),
    );
    nested.forEach(drawEntries);
  }
}

function readText(node: ElementContent): string {
  return node.type === 'element' ? node.children.map(readText).join('') : 'value' in node ? node.value : '';
}
