import type { DialectName, Syntax } from '../../model/syntax.ts';
import { headingAnchors } from './common/anchors.ts';
import { appliesTo } from './common/applies-to.ts';
import { BUILT_IN } from './common/components.ts';
import { containers } from './common/containers.ts';
import { hero } from './common/hero.ts';
import { leftovers } from './common/leftovers.ts';
import { math } from './common/math.ts';
import { tildes } from './common/tildes.ts';
import type { Dialect } from './dialect.ts';
import { docusaurus } from './docusaurus.ts';
import { gitbook } from './gitbook.ts';
import { hugo } from './hugo.ts';
import { mdbook } from './mdbook.ts';
import { mintlify } from './mintlify/index.ts';
import { mkdocs } from './mkdocs/index.ts';
import { obsidian } from './obsidian.ts';
import { starlight } from './starlight/index.ts';
import { vitepress } from './vitepress/index.ts';

const DIALECTS: Record<DialectName, Dialect> = {
  mkdocs,
  docusaurus,
  vitepress,
  starlight,
  mintlify,
  mdbook,
  hugo,
  gitbook,
  obsidian,
};

const COMMON = [appliesTo, containers, math, headingAnchors, tildes, hero, leftovers];

const PLAIN: Dialect = { forms: COMMON, components: BUILT_IN };

const UNKNOWN: Dialect = {
  forms: [
    ...new Set([
      ...Object.values(DIALECTS).flatMap(({ forms }) => forms.filter(({ anywhere }) => anywhere)),
      ...COMMON,
    ]),
  ],
  components: Object.assign({}, ...Object.values(DIALECTS).map(({ components }) => components), BUILT_IN),
};

const WHOLE = new Map(
  Object.entries(DIALECTS).map(([name, { forms, components, ...rest }]): [string, Dialect] => [
    name,
    { ...rest, forms: [...new Set([...forms, ...COMMON])], components: { ...BUILT_IN, ...components } },
  ]),
);

/** A dialect with what all of them share. */
export function chooseDialect({ dialect }: Syntax): Dialect {
  return dialect === undefined ? UNKNOWN : (WHOLE.get(dialect) ?? PLAIN);
}
