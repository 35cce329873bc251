import { expect, test } from 'vitest';
import { checkCorpus } from '../check/check.ts';
import { corpusOf, mapOf } from '../testing/fixtures.ts';
import { begin, page } from '../testing/walk.ts';
import { route } from './router/route.ts';
import { walkerOf } from './walk/walker.ts';

const SETTINGS = `conditions:
  role: {ask: What is your job?, values: {intern: [trainee], engineer: []}}
  stay: {unit: [night, nights], values: {short: {max: 3}, long: {over: 3}}}
  country: {}
keys:
  region: applies_to.country
  valid_from: effective
  superseded_by: superseded_by
  status: {deprecated: outdated, wip: draft}`;
const HOTELS = `# Hotel cap\n\n| Role | Stay | Cap |\n|---|---|---|
| intern | at most 3 nights | 91 euros |\n| intern | long | 82 euros |\n| engineer | any | 153 euros |`;
const FILES = {
  'fingerpost.yaml': SETTINGS,
  'travel/hotels.md': HOTELS,
  'travel/cars.md': `# Car hire\n\n=== "One"\n\n    <!-- applies_to: {country: Canada} -->\n    Hire from Maple.\n\n=== "Two"\n
    <!-- applies_to: {country: [US, Mexico]} -->\n    Hire from Eagle.\n\nAlways take the insurance.`,
  'travel/meals.mdx':
    '# Meals\n\n| Meal | Limit |\n|---|---|\n| Lunch {/* applies_to: {role: intern} */} | 11 |\n| Dinner | 32 |',
  'pay/ca.md': page({ title: 'Pension', region: 'Canada' }),
  'pay/de.md': page({ title: 'Pension', region: 'de', valid_from: '2020-01-01' }),
  'old/fax.md': page({ title: 'Fax', status: 'Deprecated' }),
  'old/post.md': page({ title: 'Post', superseded_by: 'mail.md' }),
  'old/mail.md': page({ title: 'Mail' }),
  'old/pigeon.md': page({ status: 'wip' }),
};
const map = await mapOf(FILES);
const reply = async (question, facts?) => (await begin(walkerOf(map), { question, facts })).first.split('Hop 0')[0];

test.each([
  ['the hotel cap for a trainee, for 5 nights', undefined, /82 euros/, /91|153|Ask:/],
  ['the hotel cap', { role: 'engineer' }, /153 euros/, /91|82|Ask:/],
  ['the hotel cap for an intern', undefined, /Ask: Which stay applies\?.*91.*82/s, /153/],
  ['car hire in Mexico', undefined, /Eagle.*Always take the insurance/s, /Maple|Ask:/],
  ['meals for an engineer', undefined, /Dinner/, /Lunch \(/],
  ['my pension in Germany', undefined, /- `pay\/de`/, /`pay\/ca`/],
])('%s with %j gets its own case', async (question, facts, wanted, unwanted) => {
  const text = (await reply(question, facts)).replace(/walk.{1,4}\w{10}-\d+-\w+/g, '');
  expect(text).toMatch(wanted);
  expect(text).not.toMatch(unwanted);
});

test("all the facts of one table do not outweigh another page's whole title", async () => {
  const conditions = {
    role: { values: { r1: ['intern'], r2: ['engineer'] } },
    stay: { unit: ['night', 'nights'], values: { s1: { max: 3 }, s2: { over: 3 } } },
  };
  const own = await mapOf({
    'trip/index.md': page({ conditions }),
    'trip/a.md': page({ title: 'Intern allowance', applies_to: { role: 'r1', stay: 's1' } }, 'It is £50 a night.'),
    'trip/b.md': page({ title: 'Engineer allowance', applies_to: { role: 'r2' } }, 'It is £70 a night.'),
    'trip/c.md': page({ title: 'Long allowance', applies_to: { role: 'r1', stay: 's2' } }, 'It is £40 a night.'),
    'people/bonus.md': page({ title: 'Bonus' }, 'It is paid monthly.'),
    'people/leave.md': page({ title: 'Leave' }, 'You get 20 days.'),
  });
  const ask = async (subject) =>
    (await route(own, `What ${subject} does an engineer get for 2 nights?`, { asOf: '2026-01-01' })).results[0].id;
  expect([await ask('allowance'), await ask('bonus')]).toEqual(['trip/b', 'people/bonus']);
});

test("a team's own keys count as ours", () => {
  const { nodes, problems } = corpusOf(FILES);
  expect(problems).toEqual([]);
  expect(nodes.get('pay/de').period).toEqual({ from: '2020-01-01' });
  expect(['old/fax', 'old/post', 'old/mail'].map((id) => nodes.get(id).period?.ended)).toEqual([true, true, undefined]);
  expect(nodes.has('old/pigeon')).toBe(false);
});

test.each([
  ['| engineer | any |', '| engineer | short |', 'A table has no row for: role engineer, stay long.'],
  ['| intern | long |', '| any | long |', 'A table has several rows for: role engineer, stay long.'],
  ['| engineer |', '| pilot |', 'The case "Role: pilot; Stay: " cannot be read, so its text is given to everyone.'],
])('%s turned into %s is reported', async (from, to, message) => {
  const found = await checkCorpus(corpusOf({ ...FILES, 'travel/hotels.md': HOTELS.replace(from, to) }));
  expect(found.filter(({ rule }) => rule === 'page-cases')).toMatchObject([{ file: 'travel/hotels.md', message }]);
});
