import { expect, test } from 'vitest';
import { citedSources } from './agent.ts';

test.each([
  ['Yes.\nSOURCES: a/b, c/d', ['a/b', 'c/d']],
  ['**Sources:** `a/b`; `v2.0`.', ['a/b', 'v2.0']],
  ['SOURCES:\n- a/b\n- [The rule](id:c/d#part)', ['a/b', 'c/d#part']],
  ['Sources: my notes\n\nSOURCES: Leave Policy', ['Leave Policy']],
  ['Not here. "SOURCES: none".', []],
  ['Ask human resources: they know.', undefined],
])('%j cites %j', (answer, expected) => {
  expect(citedSources(answer)).toEqual(expected);
});
