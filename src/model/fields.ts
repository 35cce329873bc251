import { z } from 'zod';

/*
 * The small schemas that front matter, settings and questions are made of. Each describes the tidy value;
 * `markdown/front-matter/conform.ts` turns what people really type into it, guided by these schemas alone.
 */

/** Text exactly as typed: `1.10`, `007` and `no` stay what they look like. */
export const text = z.string();

/** A list, or text with commas between the items. */
export const list = z.array(text).meta({ commas: true });

/** A list, or one piece of text whose commas are its own. */
export const clauses = z.array(text);

/** `true`, `yes` or `on`, and their opposites, in any case, quoted or not. */
export const flag = z.boolean();

/** A calendar day in any spelling that is not ambiguous. */
export const day = z.iso.date();
