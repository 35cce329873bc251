import { CASE_MARK } from '../../../model/format.ts';
import { isMapping } from '../../../model/json.ts';
import { childrenOf, plainText, walk } from '../../../model/tree.ts';
import { readYaml } from '../../front-matter/yaml.ts';
import { badge, callout } from '../../tree/parts.ts';
import type { Form } from '../dialect.ts';

/**
 * `<!-- applies_to: {country: Canada} -->` in a section, a tab or a table row. GitHub hides it. It becomes words that
 * readers and agents both see, and those words are what the router reads.
 */
export const appliesTo: Form = {
  sign: /applies_to:/,
  inline: {
    pattern: /<!--\s*applies_to:(.*?)-->|\{\/\*\s*applies_to:(.*?)\*\/\}/g,
    read([, html, mdx]) {
      const written = (html ?? mdx ?? '').trim();
      const { value } = readYaml(`cases: ${written.startsWith('{') ? written : `{${written}}`}`, {
        file: '',
        rule: '',
      });
      const cases = isMapping(value) && isMapping(value.cases) ? Object.entries(value.cases) : [];
      const words = cases.map(([axis, values]) => `${axis}: ${[values].flat().join(' or ')}`).join('; ');
      // What cannot be read is shown as it is, and `check` reports it.
      return [badge(`${CASE_MARK}${words || written}`)];
    },
  },
  tree({ children }) {
    // A tab has no end in an agent's text, and a call-out has.
    walk(children, (node) => {
      if (node.type !== 'group' || node.kind !== 'tab') return;
      const { true: label = [], false: body = [] } = Object.groupBy(node.children, ({ type }) => `${type === 'label'}`);
      const opening = body
        .map(childrenOf)
        .find(([first]) => first?.type === 'badge' && plainText(first).startsWith(CASE_MARK));
      const mark = opening?.shift();
      if (!mark) return;
      if (opening?.[0]?.type === 'text') opening[0].value = opening[0].value.trimStart();
      const rest = body.filter(
        (block) => childrenOf(block) !== opening || plainText(block) !== '' || opening.length > 1,
      );
      node.children = [...label, callout('note', plainText(mark), rest)] as typeof node.children;
    });
  },
};
