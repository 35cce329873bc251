import { nearest } from '../../text/nearest.ts';
import { BUILT_IN_COMPONENTS, findMdxNeeds } from '../mdx/needs.ts';
import type { Finding, Rule } from '../rule.ts';
import { listed } from '../wording.ts';

export const absentComponent: Rule = {
  name: 'absent-component',
  severity: 'warning',
  finds: 'An MDX component or import that is not there.',
  reason:
    'What is inside the tag still shows, to people and agents alike. What the component would have added does not.',
  advice:
    'The text inside absent components still shows. If that is enough, set `checks: {absent-component: off}` in fingerpost.yaml.',
  bad: { 'it/wifi.mdx': '<Banner>Never share the password.</Banner>\n' },
  good: { 'it/wifi.mdx': '<Callout>Never share the password.</Callout>\n' },
  *check(corpus): Iterable<Finding> {
    for (const { file } of corpus.nodes.values()) {
      if (!file?.code.length) continue;
      const { imports, absentComponents, reactComponents } = findMdxNeeds(corpus, file);
      for (const { specifier, names, settled, path, line, column } of imports) {
        const lost = names.map(({ local }) => local).filter((name) => !settled.includes(name));
        if (path !== undefined || (names.length > 0 && lost.length === 0)) continue;
        const message = `"${specifier}" is not in the content folder${lost.length > 0 ? `, so the page goes without ${listed(lost)}` : ''}.`;
        const hint = 'Put the file in the content folder and import it by a relative path, or remove the import.';
        yield { file: file.path, line, column, message, hint };
      }
      for (const { name, line, column } of reactComponents) {
        const message = `<${name}> is code for React, which is not run, so only its text and what is inside it show.`;
        const hint = 'Write what it says in Markdown, or make it an .astro component.';
        yield { file: file.path, line, column, message, hint };
      }
      for (const { name, line, column } of absentComponents) {
        const [meant] = nearest(name, BUILT_IN_COMPONENTS);
        const hint = meant
          ? `Import it, or did you mean <${meant}>?`
          : `Import it, or use a built-in one: ${BUILT_IN_COMPONENTS.join(', ')}.`;
        const message = `<${name}> is not defined, so only what is inside it shows.`;
        yield { file: file.path, line, column, message, hint };
      }
    }
  },
};
