import type { Element, ElementContent } from 'hast';
import type { State } from 'mdast-util-to-hast';
import { childrenOf, type Group } from '../../model/tree.ts';
import { element } from './element.ts';
import { drawFileTree } from './file-tree.ts';

/** Where the site's own pages have taken the kind's name. */
const CLASSES: Partial<Record<Group['kind'], string>> = { cards: 'deck', hero: 'splash' };

export function drawGroup(state: State, group: Group): ElementContent | ElementContent[] {
  const { kind, open } = group;
  const children = state.all(group);
  const isLabelled = group.children[0]?.type === 'label';
  const [label, rest] = isLabelled ? [(children[0] as Element).children, children.slice(1)] : [[], children];
  switch (kind) {
    case 'disclosure':
      return element('details', { className: [kind], open }, [
        element('summary', {}, [element('span', {}, label)]),
        ...rest,
      ]);
    case 'definitions':
      return element('dl', {}, children);
    case 'definition':
      return [element('dt', {}, label), element('dd', {}, rest)];
    case 'figure':
      return element('figure', {}, isLabelled ? [...rest, element('figcaption', {}, label)] : rest);
    case 'tree':
      return drawFileTree(children);
    case 'tabs':
      return element('div', { className: holdsOnlyCode(group) ? [kind, 'codes'] : [kind] }, children);
    default:
      return element('div', { className: [CLASSES[kind] ?? kind] }, children);
  }
}

function holdsOnlyCode({ children: tabs }: Group): boolean {
  return tabs.every((tab) => {
    const [only, more] = childrenOf(tab).filter(({ type }) => type !== 'label');
    return only?.type === 'code' && only.lang !== 'mermaid' && !more;
  });
}
