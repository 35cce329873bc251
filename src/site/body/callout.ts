import type { Element, ElementContent } from 'hast';
import type { State } from 'mdast-util-to-hast';
import { repeatsKind } from '../../markdown/tree/parts.ts';
import type { Callout, Tone } from '../../model/tree.ts';
import { primaryLanguage, type Wording } from '../labels/wording.ts';
import { element, UNINDEXED } from './element.ts';
import { drawIcon, isIcon } from './icons.ts';

const TONE_ICONS: Record<Tone, string> = {
  note: 'info',
  tip: 'lightbulb',
  warning: 'triangle-alert',
  danger: 'octagon-alert',
};

const KIND_ICONS = new Map(
  Object.entries({
    'circle-check': 'success check done',
    'circle-help': 'question help faq',
    'circle-x': 'failure fail missing error',
    'clipboard-list': 'abstract summary tldr todo',
    'flask-conical': 'example',
    'message-square-warning': 'important',
    bug: 'bug',
    quote: 'quote cite',
  }).flatMap(([icon, kinds]) => kinds.split(' ').map((kind) => [kind, icon])),
);

/** English words that a tone's name can stand for, on a page in another language. */
const STOCK = /^(note|info|tip|hint|warning|warn|caution|attention|important|danger|error)$/;

export function drawCallout(state: State, callout: Callout, wording: Wording): Element {
  const { kind, tone, fold } = callout;
  const body = state.all(callout);
  const label = callout.children[0]?.type === 'label' ? (body.shift() as Element).children : [];
  const icon = isIcon(label[0]) ? label.splice(0, 1) : drawIcon(KIND_ICONS.get(kind) ?? TONE_ICONS[tone]);
  const isTranslated = STOCK.test(kind) && primaryLanguage(wording.lang) !== 'en' && wording.say('note') !== 'Note';
  const name = isTranslated ? wording.say(tone) : kind.charAt(0).toUpperCase() + kind.slice(1);
  // Beside a title, only the colour and the icon show the kind, and a screen reader has neither.
  const words: ElementContent[] =
    label.length === 0 || repeatsKind(callout)
      ? [element('span', UNINDEXED, [name])]
      : [element('span', { className: ['sr-only'], ...UNINDEXED }, [`${name}: `]), element('span', {}, label)];
  const title = element(fold ? 'summary' : 'p', { className: ['title'] }, [...icon, ...words]);
  const properties = fold ? { open: fold === 'open' } : { role: 'note' };
  return element(fold ? 'details' : 'div', { className: ['callout', tone], ...properties }, [title, ...body]);
}
