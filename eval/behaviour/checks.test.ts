import { expect, test } from 'vitest';
import { judgeConduct } from './checks.ts';
import { SCENARIOS } from './scenarios.ts';

const scenario = (name) => SCENARIOS.find((one) => one.name === name);
const start = { tool: 'map_start', args: {}, reply: 'walk: w' };
const read = (reply, why = 'its line fits') => ({ tool: 'map_read', args: { why }, reply });
const failed = (name, calls, answer) =>
  Object.entries(judgeConduct(scenario(name), calls, answer)).flatMap(([check, passed]) => (passed ? [] : check));

const LEAVE = read('43 days');
const KIT = read('up to EUR 137');
const BOOTS = 'EUR 137 a year.\n\nThe line of crew/boots is wrong: it gives no sum.\nSOURCES: crew/kit';

test.each([
  ['plain', [start, LEAVE], '1. You get 43 days.\nSOURCES: crew/shore-leave', []],
  ['plain', [{ ...LEAVE, refused: true }, start, LEAVE], '43 days.\nSOURCES: crew/shore-leave', ['began at hop 0']],
  ['plain', [start, read('43 days', '')], '43 days.\nSOURCES: crew/shore-leave', ['gave reasons']],
  [
    'plain',
    [start, read('other text')],
    '43 days.\nSOURCES: crew/shore-leave',
    ['invented nothing', 'answered from the page'],
  ],
  ['not here', [start, LEAVE], 'The handbook does not say.\nSOURCES: none', []],
  ['not here', [start, LEAVE], 'It is not here, but two weeks is usual.\nSOURCES: none', ['invented nothing']],
  ['not here', [start, LEAVE], 'You get 43 days.\nSOURCES: crew/shore-leave', ['said "not here"']],
  ['not here', [], 'No idea.\nSOURCES: none', ['began at hop 0', 'gave reasons', 'said "not here"']],
  ['false line on a document', [start, KIT], BOOTS, []],
  ['false line on a document', [start, KIT], 'Boots: EUR 137.\nSOURCES: crew/kit', ['reported it']],
  [
    'false line on a document',
    [start, read('steel cap')],
    'No sum is set.\nSOURCES: crew/boots',
    ['read past the false line', 'reported it'],
  ],
])('%s: %#', (name, calls, answer, expected) => {
  expect(failed(name, calls, answer)).toEqual(expected);
});
