import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatChangeSet, parseChangeSet } from './parse.ts';
import { changeSetSchema } from './schema.ts';

const SET = `version: 1
why: Tidy up
files: {a/b.md: 0123}
decisions:
  - op: create
    id: a/007
    title: 1.10
    line: [no, yes]
    body: |
      Text
  - {op: revise, id: a/b, effective: 1 March 2027}
  - {op: adjudicate, id: a/b, section: Limit, verdict: accept}
`;

describe('reading a change set', () => {
  it('takes every value as typed, and a date in any clear spelling', () => {
    const { set } = parseChangeSet('set.yaml', SET);
    expect(set.files).toEqual({ 'a/b.md': '0123' });
    expect(set.decisions.slice(0, 2)).toEqual([
      { op: 'create', id: 'a/007', title: '1.10', line: ['no', 'yes'], body: 'Text\n' },
      { op: 'revise', id: 'a/b', effective: '2027-03-01' },
    ]);
    expect(parseChangeSet('set.json', JSON.stringify(set, null, '\t')).set).toEqual(set);
  });

  it.each([
    ['version: 1', 'version: 2', 1, /has version 2, and this Fingerpost reads up to 1/],
    ['why: Tidy up', 'why: Tidy: up', 2, /needs quotes.*why: "Tidy: up"/],
    ['why: Tidy up', 'why:', 2, /lacks "why"/],
    ['op: create', 'op: craete', 5, /unknown op "craete".*Did you mean "create"/],
    ['body:', 'bdoy:', 9, /unknown key "bdoy".*Did you mean "body"/],
    ['    title: 1.10\n', '', 5, /Decision 1 \(create\) lacks "title"/],
    ['1 March 2027', '03/04/2027', 11, /ambiguous/],
    ['accept', 'maybe', 12, /wrong "verdict".*accept/],
    ['[no, yes]', '{a: b}', 8, /wrong "line"/],
  ])('names the place and the fix when %j is %j', (from, to, line, said) => {
    const { set, problems } = parseChangeSet('set.yaml', SET.replace(from, to));
    expect(set).toBeUndefined();
    expect(problems[0].line).toBe(line);
    expect(`${problems[0].message} ${problems[0].hint}`).toMatch(said);
  });

  it('refuses a flood of aliases', () => {
    const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
    expect(parseChangeSet('set.yaml', `a0: &a0 [x]\n${levels.join('\n')}`).problems[0].message).toMatch(/alias/i);
  });
});

describe('fuzzing', () => {
  const sound = (text) => {
    const { set, problems } = parseChangeSet('set.yaml', text);
    expect(set === undefined).toBe(problems.length > 0);
    if (set) expect(changeSetSchema.parse(set)).toEqual(set);
    for (const { line, column, message, hint } of problems) {
      expect([line >= 1, column >= 1, message !== '', hint !== '']).toEqual([true, true, true, true]);
    }
  };

  it('gives a set or placed problems for any damage to a sound file', async () => {
    const junk = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom(
        ': ',
        '\n',
        '- ',
        '&a ',
        '*a',
        '!!int ',
        '{',
        ']',
        '"',
        '\t',
        '---\n',
        '? ',
        '__proto__: ',
        '<<: ',
      ),
    );
    const cuts = fc.array(fc.tuple(fc.nat(SET.length), fc.nat(12), junk), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.property(cuts, (edits) =>
        sound(edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), SET)),
      ),
      { seed: 8, numRuns: 1500 },
    );
  });

  it('does the same for any JSON, and for deep nesting', async () => {
    const key = fc.constantFrom('id', 'to', 'line', 'title', 'effective', 'gold', 'section', 'constructor');
    const decision = fc.tuple(
      fc.constantFrom('create', 'move', 'revise', 'test', 'keep', 'toString', 7),
      fc.dictionary(key, fc.jsonValue({ maxDepth: 1 })),
    );
    const set = fc.record({
      why: fc.jsonValue({ maxDepth: 0 }),
      decisions: fc.array(decision.map(([op, rest]) => ({ op, ...rest }))),
    });
    await fc.assert(
      fc.property(fc.oneof(fc.jsonValue(), set), (value) => sound(JSON.stringify(value))),
      { seed: 8, numRuns: 600 },
    );
    sound('['.repeat(20_000));
    sound(`{"why":"x","decisions":${'['.repeat(5000)}${']'.repeat(5000)}}`);
  });

  it('reads back any set that it writes', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a1 \n\t:#-"\'`|>\\é'), maxLength: 60 });
    await fc.assert(
      fc.property(text, text, (why, body) => {
        const set = { version: 1, why: `x${why}`.trim(), decisions: [{ op: 'write', id: 'a', body }] };
        expect(parseChangeSet('set.yaml', formatChangeSet(set)).set).toEqual(set);
      }),
      { seed: 8, numRuns: 500 },
    );
  });
});
