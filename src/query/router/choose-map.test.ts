import { expect, test } from 'vitest';
import { chooseMap } from './choose-map.ts';

const hr = { name: 'hr', title: 'Staff handbook', keywords: ['leave', 'policy'] };
const api = { name: 'api', title: 'Gauge API', keywords: ['endpoint', 'policy', 'auth'] };

test.each([
  ['api: annual leave', 'api', 'annual leave'],
  ['search the staff handbook for an endpoint', 'hr', 'an endpoint'],
  ['leave for authors', 'hr', 'leave for authors'],
  ['authentication', 'api', 'authentication'],
])('%s', (asked, name, question) => {
  expect(chooseMap(asked, [hr, api])).toMatchObject({ kind: 'chosen', name, question });
});

test('one map needs no choice', () => {
  expect(chooseMap('anything', [hr])).toMatchObject({ kind: 'chosen', name: 'hr' });
});

test('close scores ask, unless the working directory tells them apart', () => {
  expect(chooseMap('the retry policy', [hr, api])).toMatchObject({ kind: 'ask', names: ['hr', 'api'] });
  expect(chooseMap('the retry policy', [hr, { ...api, inProject: true }])).toMatchObject({
    kind: 'chosen',
    name: 'api',
  });
  expect(chooseMap('lunch', [hr, { ...api, inProject: true }]).kind).toBe('ask');
});
