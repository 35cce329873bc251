import { textNode } from '../../../model/tree.ts';
import type { Form } from '../dialect.ts';

/** One tilde inside a word, or before a number, is a range or an estimate. Two such would strike out what lies between. */
export const tildes: Form = {
  sign: /~[^~]+~/,
  inline: { pattern: /(?<=[\p{L}\p{N}%])~(?=[\p{L}\p{N}])|(?<!~)~(?=[\d$€£])/gu, read: () => [textNode('~')] },
};
