import type { CallExpression, Function as FunctionNode, Node, Pattern, Statement } from 'estree';
import type { TreeNode } from '../../model/tree.ts';
import { type Evaluation, evaluate, UNKNOWN } from './evaluate.ts';
import { type Budget, Markup } from './values.ts';

/* Follows the plain functions and JSX of a page's code. None of it is run: a function is its syntax, read again at each call. */

export interface Host {
  budget: Budget;
  /** The nodes of a tag. `component` is the value of its name. */
  drawTag(name: string, component: unknown, props: Record<string, unknown>, children: TreeNode[]): TreeNode[];
  show(value: unknown): TreeNode[];
}

interface JsxNode {
  type: string;
  name: string & JsxNode;
  value: string & JsxNode;
  object: JsxNode;
  property: JsxNode;
  argument: Node;
  expression: Node;
  openingElement?: { name: JsxNode; attributes: JsxNode[] };
  children: JsxNode[];
}

const DEEPEST_CALL = 40;
const OF_TEXT = /^(toUpperCase|toLowerCase|trim|split|slice|startsWith|endsWith|includes)$/;

/** Returns the `other` of an evaluation. */
export function interpreter(host: Host): NonNullable<Evaluation['other']> {
  let depth = 0;
  const close = (node: FunctionNode, outer: Evaluation) => {
    return (...given: unknown[]): unknown => {
      const [start = 0, end = 0] = node.range ?? [];
      if (node.async || node.generator || depth > DEEPEST_CALL || !host.budget.spend(end - start)) return UNKNOWN;
      const names = new Map<string, unknown>();
      const inner = { ...outer, lookUp: (name: string) => (names.has(name) ? names.get(name) : outer.lookUp(name)) };
      for (const [index, param] of node.params.entries()) bindPattern(param, given[index], names, inner);
      depth++;
      const { body } = node;
      const result = body.type === 'BlockStatement' ? follow(body.body, names, inner)?.value : evaluate(body, inner);
      depth--;
      return result;
    };
  };
  return (node, evaluation) => {
    if (/^JSX(Element|Fragment)$/.test(node.type)) return readJsx(node as unknown as JsxNode, evaluation, host);
    if (node.type === 'CallExpression') return call(node, evaluation, host.budget);
    return 'params' in node ? close(node, evaluation) : UNKNOWN;
  };
}

/** What statements return, or nothing where they end without returning. */
function follow(body: Statement[], names: Map<string, unknown>, inner: Evaluation): { value: unknown } | undefined {
  for (const statement of body) {
    let result: ReturnType<typeof follow>;
    if (statement.type === 'ReturnStatement')
      result = { value: statement.argument && evaluate(statement.argument, inner) };
    else if (statement.type === 'BlockStatement') result = follow(statement.body, names, inner);
    else if (statement.type === 'IfStatement') {
      const test = evaluate(statement.test, inner);
      const branch = test ? statement.consequent : statement.alternate;
      result = test === UNKNOWN ? { value: UNKNOWN } : follow(branch ? [branch] : [], names, inner);
    } else if (statement.type === 'VariableDeclaration') {
      for (const { id, init } of statement.declarations) {
        // What a component with state shows depends on its reader.
        if (init?.type === 'CallExpression' && /^use(State|Reducer)$/.test(calledName(init))) return { value: UNKNOWN };
        bindPattern(id, init && evaluate(init, inner), names, inner);
      }
    } else if (statement.type !== 'FunctionDeclaration' && statement.type !== 'EmptyStatement')
      result = { value: UNKNOWN };
    if (result) return result;
  }
  return undefined;
}

export function bindPattern(pattern: Pattern, value: unknown, names: Map<string, unknown>, inner: Evaluation): void {
  const member = (key: string): unknown => {
    if (value === UNKNOWN || Object.hasOwn(Object(value), key)) return value === UNKNOWN ? value : Object(value)[key];
    return key in Object(value) ? UNKNOWN : undefined;
  };
  if (pattern.type === 'Identifier') names.set(pattern.name, value);
  else if (pattern.type === 'RestElement') bindPattern(pattern.argument, UNKNOWN, names, inner);
  else if (pattern.type === 'AssignmentPattern')
    bindPattern(pattern.left, value === undefined ? evaluate(pattern.right, inner) : value, names, inner);
  else if (pattern.type === 'ArrayPattern') {
    for (const [index, item] of pattern.elements.entries())
      if (item) bindPattern(item, member(String(index)), names, inner);
  } else if (pattern.type === 'ObjectPattern') {
    const rest = { ...Object(value) };
    for (const property of pattern.properties) {
      const key = 'key' in property && 'name' in property.key && !property.computed ? property.key.name : undefined;
      if (property.type === 'RestElement')
        bindPattern(property.argument, value === UNKNOWN ? value : rest, names, inner);
      else bindPattern(property.value, key ? member(key) : UNKNOWN, names, inner);
      delete rest[key ?? ''];
    }
  }
}

function calledName({ callee }: CallExpression): string {
  const named = callee.type === 'MemberExpression' && !callee.computed ? callee.property : callee;
  return named.type === 'Identifier' ? named.name : '';
}

function call(node: CallExpression, evaluation: Evaluation, budget: Budget): unknown {
  const given = node.arguments.map((argument) => evaluate(argument, evaluation));
  const { callee } = node;
  if (callee.type !== 'MemberExpression') {
    const called = evaluate(callee, evaluation);
    return typeof called === 'function' ? called(...given) : UNKNOWN;
  }
  const [holder, name, [first]] = [evaluate(callee.object, evaluation), calledName(node), given];
  if (!(typeof holder === 'string' || Array.isArray(holder)) || !budget.spend(holder.length)) return UNKNOWN;
  const isPlain = (value: unknown): boolean => typeof value === 'string' || typeof value === 'number';
  if (typeof holder === 'string')
    return OF_TEXT.test(name) && given.every(isPlain) ? Object(holder)[name](...given) : UNKNOWN;
  if (name === 'join' && [...holder, ...given].every(isPlain)) {
    const size = holder.reduce((sum, item) => sum + String(item).length + String(first).length, 0);
    return budget.spend(size) ? holder.join(first as string) : UNKNOWN;
  }
  if (name === 'slice' && given.every(isPlain)) return holder.slice(...(given as number[]));
  if (typeof first !== 'function' || (name !== 'map' && name !== 'filter')) return UNKNOWN;
  const results = holder.map((item, index) => first(item, index));
  if (name === 'map') return results;
  return results.includes(UNKNOWN) ? UNKNOWN : holder.filter((_, index) => results[index]);
}

function readJsx({ openingElement, children }: JsxNode, evaluation: Evaluation, host: Host): Markup {
  const read = (part: JsxNode): unknown => {
    // Space around a line break is only layout.
    if (part.type === 'JSXText') return part.value.includes('\n') ? joinLines(part.value) : part.value;
    const inner = part.type === 'JSXExpressionContainer' ? part.expression : (part as unknown as Node);
    return (inner.type as string) === 'JSXEmptyExpression' ? null : evaluate(inner, evaluation);
  };
  const content = children.map(read);
  if (!openingElement) return new Markup(() => host.show(content));
  const props = Object.fromEntries(
    openingElement.attributes.flatMap((attribute): [string, unknown][] =>
      attribute.type === 'JSXSpreadAttribute'
        ? Object.entries(evaluate(attribute.argument, evaluation) ?? {})
        : [[tagName(attribute.name), attribute.value ? read(attribute.value) : true]],
    ),
  );
  const name = tagName(openingElement.name);
  const component = /^[A-Z]\w*$/.test(name) ? evaluation.lookUp(name) : UNKNOWN;
  return new Markup(() => host.drawTag(name, component, props, host.show(content)));
}

function joinLines(text: string): string {
  const lines = text.split('\n');
  const trimmed = lines.map((line, index) => {
    const started = index > 0 ? line.trimStart() : line;
    return index < lines.length - 1 ? started.trimEnd() : started;
  });
  return trimmed.filter(Boolean).join(' ');
}

function tagName(node: JsxNode): string {
  if (node.type === 'JSXMemberExpression') return `${tagName(node.object)}.${node.property.name}`;
  return node.type === 'JSXIdentifier' ? node.name : '';
}
