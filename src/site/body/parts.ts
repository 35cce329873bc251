import type { Element, ElementContent } from 'hast';
import type { NodeSection } from '../../model/corpus.ts';
import { element } from './element.ts';

/** The element that stands for a part while the author's HTML is parsed and sanitised around it. */
export const PART = 'fp-part';

export type CalloutType = 'note' | 'tip' | 'warning' | 'danger';

/** What the site adds to a body. It is drawn after sanitising, so the allow-list need not admit its markup. */
export type Part =
  | { kind: 'heading'; section: NodeSection }
  | { kind: 'code'; code: string; language?: string; title?: string }
  | { kind: 'callout'; type: CalloutType }
  /** The first child of a call-out or a tab. */
  | { kind: 'title' }
  | { kind: 'tabs' | 'tab' | 'steps' }
  /** MDX that the bundler runs: the code before its children, and after them. */
  | { kind: 'program'; open: string; close: string };

export class Parts {
  readonly #parts: Part[] = [];

  add(part: Part, children: ElementContent[] = [], tagName: string = PART): Element {
    return element(tagName, { dataPart: String(this.#parts.push(part) - 1) }, children);
  }

  of({ properties }: Element): Part | undefined {
    return properties.dataPart === undefined ? undefined : this.#parts[Number(properties.dataPart)];
  }
}

/** The names that GitHub, Starlight, Docusaurus and VitePress give to call-outs. */
export function calloutType(name: string | undefined): CalloutType {
  const key = name?.toLowerCase() ?? '';
  if (['tip', 'hint', 'success'].includes(key)) return 'tip';
  if (['warning', 'caution', 'attention', 'important'].includes(key)) return 'warning';
  return ['danger', 'error'].includes(key) ? 'danger' : 'note';
}
