import { describe, expect, test } from 'vitest';
import { findMdxNeeds } from '../../check/mdx/needs.ts';
import { readPage } from '../../testing/dialects.ts';

const mdx = (body, files, dialect) => readPage(body, { mdx: true, files, dialect });
const problems = ({ corpus }) =>
  corpus.problems.map(({ rule, file, line, message }) => `${rule} ${file}:${line} ${message}`);

describe('a partial', () => {
  test('is given its props and children, and is not a page', () => {
    const { text, corpus } = mdx(
      'import Quota from "./_quota.mdx"\nexport const size = 40\n\n<Quota plan="Team" size={size} shared>\nAsk **IT**.\n</Quota>',
      {
        'a/_quota.mdx':
          '## Quota\n\n{props.plan} has {props.size} GB{props.shared && ", shared"}{props.no}.\n\n{props.children}',
      },
    );
    expect(text).toMatch(/^## Quota.*\n\nTeam has 40 GB, shared\.\n\nAsk \*\*IT\*\*\.$/);
    expect(corpus.nodes.has('a/_quota')).toBe(false);
  });

  test('stands inside a line, and may show another', () => {
    const files = { 'a/_a.mdx': 'import B from "./_b.md"\n\nA <B />', 'a/_b.md': '---\ntitle: No\n---\nis <5 {x}' };
    expect(mdx('import A from "./_a.mdx"\n\nSo <A />.', files).text).toMatch(/^So A is \\?<5 \{x\}\.$/);
  });

  test('gives its exports', () => {
    const files = {
      'snippets/v.mdx':
        'export const plan = {\n  name: "Team",\n\n  seats: [5]\n}\n\nexport const Hi = ({ to = "all" }) => <b>Hi {to}</b>',
    };
    const body = 'import { plan as p, Hi } from "/snippets/v.mdx"\n\n{p.name}: {p.seats[0]}. <Hi /> <Hi to="you" />';
    expect(mdx(body, files, 'mintlify').text).toBe('Team: 5. <b>Hi all</b> <b>Hi you</b>');
  });

  test("Mintlify's has its props by name, in code too", () => {
    const files = { 'shared/s.mdx': 'Get {name}:\n\n```sh\nnpm i {name} {other}\n```' };
    const { text, corpus } = mdx('import S from "/shared/s.mdx"\n\n<S name="kit" />', files, 'mintlify');
    expect(text).toBe('Get kit:\n\n```sh\nnpm i kit {other}\n```');
    expect(corpus.nodes.has('shared/s')).toBe(false);
  });

  test.each([
    [undefined, ['b/near', 'a/other']],
    ['docusaurus', ['b/near', 'a/other']],
    ['mintlify', [undefined, 'a/other']],
  ])('in %s, its links and those of its children lead to %j', (dialect, ids) => {
    const files = { 'b/_p.mdx': '[near](near.md) {props.children}', 'b/near.md': 'Near' };
    const { node } = mdx('import P from "../b/_p.mdx"\n\n<P>[other](other.md)</P>', files, dialect);
    expect(node.targets.map(({ id }) => id)).toEqual(ids);
  });

  test('in a cycle is reported at the page', () => {
    const files = {
      'a/_a.mdx': 'import B from "./_b.mdx"\n\nA <B />',
      'a/_b.mdx': 'import A from "./_a.mdx"\n\nB <A />',
    };
    const read = mdx('import A from "./_a.mdx"\n\n<A />', files);
    expect(read.text).toBe('A B');
    expect(problems(read)).toContain(
      'include a/page.mdx:3 These files include each other: a/page.mdx → a/_a.mdx → a/_b.mdx → a/_a.mdx.',
    );
  });

  test('that is not valid MDX is named', () => {
    expect(problems(mdx('import A from "./_a.mdx"\n\n<A />', { 'a/_a.mdx': '\nIn <5 ms' })).join()).toMatch(
      /mdx a\/page.mdx:3 .*In a\/_a.mdx, line 2/,
    );
  });
});

describe('code is read, not run', () => {
  test.each([
    [
      '---\nrate: 3\nshow: false\nplan: {name: Team}\n---\n{frontMatter.plan.name} {frontMatter.show ? "no" : frontMatter.rate}',
      'Team 3',
    ],
    [
      'export const rows = [{ n: "a" }, { n: "b" }]\n\n<ul>{rows.map(({ n }) => <li key={n}>{n.toUpperCase()}</li>)}</ul>',
      '- A\n- B',
    ],
    [
      'export function Hi({ children, loud }) {\n  if (loud) return <b>{children}</b>\n  return children\n}\n\n<Hi loud>a</Hi> <Hi>b</Hi>',
      '<b>a</b> b',
    ],
    ['import data from "./d.json"\n\n{data.tags.join(", ")}', 'x, y'],
    ['import { Tip } from "./tip.jsx"\n\n<Tip>Go</Tip>', 'Tip: Go'],
  ])('%j', (body, text) => {
    const files = {
      'a/d.json': '{"tags":["x","y"]}',
      'a/tip.jsx': 'export const Tip = (props) => <>Tip: {props.children}</>',
    };
    expect(mdx(body, files, 'docusaurus').text).toBe(text);
  });

  test.each([
    'export const f = (n) => [f(n), f(n)]\n\n{f(1)}',
    'export const A = () => <><A /><A /></>\n\n<A />',
    `export const a0 = <b>x</b>\n${Array.from({ length: 60 }, (_, n) => `export const a${n + 1} = <>{a${n}}{a${n}}</>`).join('\n')}\n\n{a60}`,
    'export const a = b\nexport const b = a\n\n<X y={a} />',
  ])('and ends: %#', (body) => {
    expect(mdx(`${body}\n\nEnd.`, {}, 'mintlify').text).toMatch(/End\.$/);
  });

  test.each([undefined, 'mintlify'])('a component with hooks is no error in %s, and keeps its text', (dialect) => {
    const body =
      'export const Count = () => {\n  const [n] = useState(0)\n  return <b>{n}</b>\n}\n\n<Count title="Seats">\nTry it.\n</Count>';
    const { text, corpus, node } = mdx(body, {}, dialect);
    expect(text).toBe('**Seats**\n\nTry it.');
    expect(findMdxNeeds(corpus, node.file)).toMatchObject({
      unbound: [],
      reactComponents: [{ name: 'Count', line: 6 }],
    });
  });
});
