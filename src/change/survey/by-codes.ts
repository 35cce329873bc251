import { titleFromId } from '../../corpus/lines.ts';
import type { MapNode } from '../../model/corpus.ts';
import { countEach } from '../../model/count.ts';
import { nameOf } from '../../model/id.ts';
import type { Trait } from '../../text/traits.ts';
import { findTraits } from '../../text/traits.ts';
import { joinPlainText } from '../plain-text.ts';
import type { Cases, Member } from './group.ts';

/* Pages of one folder whose names are made of codes, as in `g2-b1-s3`: a decision table that nobody declared. */

const CODE = /^([a-z]{1,2})(\d{1,2})$/;
const FEWEST = 4;

/** `share` is how much of their words two pages have in common. */
export function findCodedPages(nodes: MapNode[], share: (a: MapNode, b: MapNode) => number): Cases[] {
  const coded = nodes.flatMap((node) => {
    const parts = nameOf(node.id).toLowerCase().split(/[-_]/);
    const codes = parts.filter((part) => CODE.test(part));
    const key = [node.parent, ...parts.filter((part) => !CODE.test(part))].join('\n');
    return codes.length > 1 ? { node, codes, key } : [];
  });
  return [...Map.groupBy(coded, ({ key }) => key).values()].flatMap((some): Cases[] => {
    const [first] = some;
    if (!first || some.length < FEWEST || some.some(({ node }) => share(first.node, node) < 0.25)) return [];
    const text = some
      .slice(0, 20)
      .map(({ node }) => `${node.title} ${node.line} ${joinPlainText(node)}`)
      .join(' ');
    const letters = [...new Set(some.flatMap(({ codes }) => codes.map((code) => code.replace(CODE, '$1'))))];
    const names = new Map(letters.map((letter) => [letter, nameAxis(letter, text)]));
    const isClear = new Set(names.values()).size === names.size;
    const members = some.map(({ node, codes }): Member => {
      const byLetter = [...Map.groupBy(codes, (code) => code.replace(CODE, '$1'))];
      const values = byLetter.map(([letter, own]) => [
        isClear ? names.get(letter) : letter,
        { code: own.join(','), words: own.join(', ') },
      ]);
      return { node, values: Object.fromEntries(values) };
    });
    const evidence = `Their names are made of codes, such as ${first.codes.join('-')}, and their texts are alike.`;
    return [{ kind: 'cases', members, subject: titleFromId(first.node.parent ?? ''), evidence }];
  });
}

/** The word that most often stands before the axis's codes, as "grade" in "grade G2". */
function nameAxis(letter: string, text: string): string {
  const before = [...text.matchAll(new RegExp(`\\b([a-z]{4,}) ${letter}\\d{1,2}\\b`, 'gi'))].map(([, word = '']) =>
    word.toLowerCase(),
  );
  return [...countEach(before)].sort(([, a], [, b]) => b - a)[0]?.[0] ?? letter;
}

/** Pages with nearly one text, each of which names a value of one axis that the others do not. */
export function explainByText(nodes: MapNode[]): Cases | undefined {
  const traits = nodes.map((node) => findTraits(`${node.title}. ${joinPlainText(node)}`, node.lang, 'sentence'));
  for (const axis of new Set(traits.flat().flatMap((trait) => (trait.axis === 'year' ? [] : trait.axis)))) {
    const own = traits.map((some, at) =>
      some.filter(
        (trait) =>
          trait.axis === axis &&
          !traits.some((other, place) => place !== at && other.some(({ code }) => code === trait.code)),
      ),
    );
    if (own.some((some) => new Set(some.map(({ code }) => code)).size !== 1)) continue;
    const members = nodes.map((node, at): Member => ({ node, values: { [axis]: own[at]?.[0] as Trait } }));
    const words = members.map(({ values }) => `"${values[axis]?.words}"`).join(', ');
    return {
      kind: 'cases',
      members,
      subject: nodes[0]?.title ?? '',
      evidence: `Their texts are nearly the same, but for ${words}.`,
    };
  }
  return undefined;
}
