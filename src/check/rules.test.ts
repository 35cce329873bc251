import { describe, expect, test } from 'vitest';
import { corpusOf, type Files } from '../testing/fixtures.ts';
import { page } from './example.ts';
import { RULES } from './registry.ts';

/* Each rule's own examples are run by registry.test.ts. These are its edges, on both sides. */

async function messages(rule: string, files: Files) {
  return [...((await RULES.get(rule)?.check?.(corpusOf(files))) ?? [])].map(
    ({ message, hint }) => `${message} ${hint}`,
  );
}

const lined = (line: string, body = 'Text.', ...more: string[]) =>
  page([`use_when: ${JSON.stringify(line)}`, ...more], body);

describe('unbacked-fact', () => {
  test.each([
    ['A stay of 3 nights', 'A stay of 5 nights, in 3 cities.', '"3 nights"'],
    ['A claim over $1,500', 'Claims over $1,200.', 'The text has $1,200'],
    ['You have served five years', 'After seven years.', '"five years"'],
    ['You are filing Form I-131', 'File Form I-765.', '"I-131"'],
    ['You see ERR_QUOTA_FULL', 'The error ERR_DISK_FULL.', '"ERR_QUOTA_FULL"'],
    ['You hold a Tier 2 visa', 'A Tier 4 visa lasts 2 years.', '"Tier 2"'],
    ['You work in Portugal', 'For staff in Canada.', '"Portugal"'],
    ['You pay tax in the US', 'Tell us if you pay tax in the UK.', '"US"'],
    ['You get Child Tax Credit', 'If you get Working Tax Credit.', '"Child Tax Credit"'],
    ['휴가가 20일 남았을 때', '휴가는 15일입니다.', '"20'],
  ])('%j is not backed by %j', async (line, body, said) => {
    expect(await messages('unbacked-fact', { 'a/b.md': lined(line, body) })).toEqual([expect.stringContaining(said)]);
  });

  test.each([
    ['A claim over $1200', 'Claims over $1,200.00.'],
    ['A pot over £1 million', 'Over £1,000,000.'],
    ['A loan of $40k', 'Up to $40,000.'],
    ['A stay of 3 nights', 'Three nights.'],
    ['A stay of 4 to 14 nights', 'Between 4 and 14 nights.'],
    ['Which one to choose in your first week', 'Text.'],
    ['You are filing form I765', 'File Form I-765.'],
    ['You work in the UK', 'For staff in the United Kingdom.'],
    ['You work in the United Kingdom', 'For staff in the U.K.'],
    ['You are Australian', 'For citizens of Australia.'],
    ["You use Slack's search. Then I can help", 'Search in slack.'],
    ['Getting Started With Your Laptop', 'Text.'],
    ['Wenn die Rechnung nicht stimmt', 'Text.'],
    ['Slackで検索する方法', 'Slackの使い方。'],
  ])('%j is backed by %j', async (line, body) => {
    expect(await messages('unbacked-fact', { 'a/b.md': lined(line, body) })).toEqual([]);
  });

  test('front matter, the areas above and the documents beneath all back a line', async () => {
    const files = {
      'canada/index.md': lined('Leave under Plan 7'),
      'canada/b.md': lined(
        'Leave in Canada from April 2026, booked in Muster',
        'Plan 7.',
        'effective: 2026-04-01',
        'keywords: Muster',
      ),
    };
    expect(await messages('unbacked-fact', files)).toEqual([]);
  });
});

test.each([
  ['The meal limit is $75 a day', true],
  ['Refunds take 5 working days', true],
  ['Claims must be filed within 30 days', true],
  ['Yes, you can bring a dog', true],
  ['Der Urlaub beträgt 30 Tage im Jahr.', true],
  ['You stay for more than 3 nights', false],
  ['You are 65 or over', false],
  ['Whether you get 25 days or fewer', false],
  ['You want to buy something that costs $500 or more', false],
  ['You earn over £50,000', false],
])('gives-answer on %j: %s', async (line, gives) => {
  expect(await messages('gives-answer', { 'a/b.md': lined(line, 'Der Urlaub beträgt 30 Tage im Jahr.') })).toHaveLength(
    Number(gives),
  );
});

test.each([
  ['Claiming travel expenses', 'You need to claim a travel expense.', true],
  [
    'How to claim back travel costs after a business trip',
    'How to quickly claim back travel costs after a business trip',
    true,
  ],
  ['You have a receipt', 'You have no receipt', false],
  ['Before the trip', 'After the trip', false],
  ['Moving from Spain to France', 'Moving from France to Spain', false],
  ['Writing C', 'Writing C++', false],
  ['You work in the office in Spain', 'You work in the office in France', false],
])('similar-lines on %j and %j: %s', async (one, other, alike) => {
  expect(
    await messages('similar-lines', { 'a/b.md': lined(one), 'a/c.md': lined(other), 'd/e.md': lined(one) }),
  ).toHaveLength(Number(alike));
});

describe('look-alikes', () => {
  const text = (who: string) =>
    `Staff in ${who} claim meals through the portal, attach each receipt, name the project and wait for approval by finance before payment.`;

  test('a cluster is reported once, with the words that differ, and without those that the lines tell apart', async () => {
    const files = Object.fromEntries(
      ['Spain', 'Chile', 'Kenya'].map((who, n) => [
        `a/p${n}.md`,
        lined(`Meal claims, part ${'abc'[n]}x`, text(who), 'title: Meals'),
      ]),
    );
    const [message, ...more] = await messages('look-alikes', {
      ...files,
      'a/told.md': lined('Meals in Japan', text('Japan'), 'title: Meals'),
    });
    expect(more).toEqual([]);
    expect(message).toMatch(/spain.*chile.*kenya/);
    expect(message).not.toContain('told');
  });

  test('copies in different areas are reported unless the way to them says what differs', async () => {
    const copies = (one: string, other: string) => ({
      [`${one}/b.md`]: lined('Meals', text('Spain')),
      [`${other}/b.md`]: lined('Meals', text('Chile')),
    });
    expect(await messages('look-alikes', copies('spain', 'chile'))).toEqual([]);
    expect(await messages('look-alikes', copies('money', 'travel'))).toHaveLength(1);
  });

  test('revisions are told apart by their periods', async () => {
    expect(
      await messages('look-alikes', {
        'a/b.md': lined('Meals', text('Spain')),
        'a/c.md': lined('Meals', text('Chile'), 'supersedes: a/b'),
      }),
    ).toEqual([]);
  });

  test('a pair is found among a thousand documents that share their words', async () => {
    let state = 1;
    const word = () => {
      state = (state * 48271) % 2147483647;
      return `w${state % 300}`;
    };
    const bodies = Array.from({ length: 1000 }, () => Array.from({ length: 40 }, word).join(' '));
    const files = Object.fromEntries(
      [...bodies, `${bodies[17]} interns`].map((body, n) => [`a/${n}.md`, lined('Any', body)]),
    );
    expect(await messages('look-alikes', files)).toEqual([expect.stringMatching(/`a\/17` and `a\/1000`.*interns/)]);
  });
});

test('misplaced-line finds a line pasted from another area', async () => {
  const line = 'A guest needs the wireless password';
  const files = {
    'it/wifi.md': lined(line, 'Guests join the wireless network with a password.'),
    'money/meals.md': lined(line, 'Keep receipts.'),
  };
  expect(await messages('misplaced-line', files)).toEqual([
    expect.stringContaining('fits `it/wifi` better than `money/meals`'),
  ]);
});

test.each([
  ['unbound-name', 'export const a = [1]\n\n{a.map((n) => n + Math.PI)} {frontmatter.title} {props.x} {/* b */}', 0],
  ['unbound-name', '<button onClick={() => window.print()}>Print</button>', 0],
  ['unbound-name', '{name} and <Callout title={other}>x</Callout>', 2],
  ['unbound-name', 'export const a = missing + 1', 1],
  [
    'absent-component',
    'import { Tabs, TabItem } from "@astrojs/starlight/components"\n\n<Tabs><TabItem>x</TabItem></Tabs>',
    0,
  ],
  [
    'absent-component',
    'import Chart from "./chart"\nexport const Own = () => <b/>\n\n<Chart/> <Own/> <my-element/>',
    0,
  ],
  ['absent-component', 'import Draft from "./gone.mdx"\nimport Out from "../../out.js"\n\n<Gone/> <Gone/>', 3],
])('%s on %j', async (rule, body, count) => {
  expect(await messages(rule, { 'a/b.mdx': body, 'a/chart.jsx': '', 'a/draft.mdx': page('draft: true') })).toHaveLength(
    count,
  );
});

test('wide-table advises folding only where a flat table outgrows two replies, and counts no row of a decision table', async () => {
  const flat = (count: number) => ({
    'fingerpost.yaml': 'tables: flat',
    ...Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`a/s${n % 10}/d${n}.md`, lined('word '.repeat(30))]),
    ),
  });
  expect(await messages('wide-table', flat(50))).toEqual([]);
  expect(await messages('wide-table', flat(150))).toEqual([expect.stringContaining('`tables: folded`')]);
  const codes = Array.from({ length: 50 }, (_, n) => `c${n}`);
  const cases = Object.fromEntries(codes.map((code) => [`a/${code}.md`, page(`applies_to: {city: ${code}}`, 'Text.')]));
  expect(
    await messages('wide-table', { 'a/index.md': page(`conditions: {city: {values: [${codes}]}}`), ...cases }),
  ).toEqual([]);
});

test.each([
  [300, 0],
  [301, 1],
])('long-line on %i characters', async (length, count) => {
  expect(await messages('long-line', { 'a/b.md': lined('😀'.repeat(length)) })).toHaveLength(count);
});

test('a placeholder is not a line', async () => {
  expect(await messages('drafted-line', { 'a/index.md': lined('Todo lists'), 'a/b.md': lined('TODO: write') })).toEqual(
    [expect.stringContaining('placeholder')],
  );
});
