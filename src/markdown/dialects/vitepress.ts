import { marginOf } from '../source/lines.ts';
import type { Dialect, Form } from './dialect.ts';

const includes: Form = {
  sign: /<!--\s*@include:/,
  anywhere: true,
  include(line, page) {
    const margin = marginOf(line.text);
    const [, path] = /^<!--\s*@include:\s*(.*?)\s*-->\s*$/.exec(line.text.slice(margin.length)) ?? [];
    return path && !line.code ? page.include(line, margin, [page.beside(path, line)]) : undefined;
  },
};

export const vitepress: Dialect = { forms: [includes] };
