import { expect, test } from 'vitest';
import { walkerOf } from '../src/query/walk/walker.ts';
import { mapOf } from '../src/testing/fixtures.ts';
import { page } from '../src/testing/walk.ts';
import { INSTRUCTIONS, listAreas, withAreas } from './instructions.ts';

async function instructionsFor(areas) {
  const files = Array.from({ length: areas }, (_, n) => [
    `area${n}.md`,
    page({ title: `Area ${n}`, use_when: `a long line ${'of words '.repeat(10)}${n}` }),
  ]);
  const text = withAreas(INSTRUCTIONS, await listAreas(walkerOf(await mapOf(Object.fromEntries(files))).mounts));
  expect(text.length).toBeLessThanOrEqual(2048);
  return text;
}

test('the instructions ask for each habit', () => {
  for (const habit of [
    'before your own knowledge',
    'trust a page over its line',
    'Cite the URL',
    'before you say "not here"',
    'report the wrong line',
  ]) {
    expect(INSTRUCTIONS).toContain(habit);
  }
});

test('a few areas come with their lines, more with their titles, and too many as a list that says it is partial', async () => {
  expect(await instructionsFor(5)).toMatch(/- area4: a long line .* 4$/);
  expect(await instructionsFor(40)).toMatch(/map_start gives their lines.*- area39: Area 39$/s);
  const text = await instructionsFor(300);
  expect(text).toContain(`This list is partial: ${text.match(/^- area/gm).length} of 300.`);
});

test('with no map, they say how to add one', async () => {
  expect(withAreas(INSTRUCTIONS, await listAreas([]))).toContain('fingerpost mcp OUT');
});
