import { createRequire } from 'node:module';
import type { ElementContent } from 'hast';
import type { KatexOptions } from 'katex';
import { drawCode } from './code.ts';
import { element, UNINDEXED } from './element.ts';
import type { Library } from './libraries.ts';

const require = createRequire(import.meta.url);

/** In ems. A formula may ask for a rule or a space of any size. */
const LARGEST_SPACE = 50;

export interface MathPage {
  libraries: Set<Library>;
  /** What `\gdef` has defined in the page's earlier formulas. */
  macros: KatexOptions['macros'];
}

/** A formula as HTML, with MathML for a screen reader. One that KaTeX cannot read shows as its source. */
export function drawMath(tex: string, displayMode: boolean, { libraries, macros }: MathPage): ElementContent {
  const katex: typeof import('katex') = require('katex');
  require('katex/contrib/mhchem');
  let value: string;
  try {
    value = katex.renderToString(tex, { displayMode, macros, strict: 'ignore', maxSize: LARGEST_SPACE });
  } catch {
    return displayMode ? drawCode({ type: 'code', value: tex, lang: 'tex' }) : element('code', {}, [tex]);
  }
  libraries.add('katex');
  const formula = element('bdi', { dir: 'ltr', ...UNINDEXED }, [{ type: 'raw', value }]);
  return displayMode ? element('div', { className: ['math'], tabIndex: 0 }, [formula]) : formula;
}
