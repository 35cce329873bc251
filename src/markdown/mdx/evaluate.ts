import type { Node } from 'estree';

/** What code stands for where only running it would tell. */
export const UNKNOWN: unique symbol = Symbol('unknown');

export interface Evaluation {
  /** The value of a name, or `UNKNOWN`. */
  lookUp(name: string): unknown;
  /** The value of any node that is not plain data, such as a call or JSX. Without it, that is `UNKNOWN`. */
  other?(node: Node, evaluation: Evaluation): unknown;
}

/** Text that doubles with each line of code would fill the memory. */
const LONGEST = 1_000_000;

/** The value of an expression, found without running it. An array or an object may have `UNKNOWN` among its members. */
export function evaluate(node: Node, evaluation: Evaluation): unknown {
  const value = (part: Node): unknown => evaluate(part, evaluation);
  switch (node.type) {
    case 'Literal':
      return 'regex' in node ? UNKNOWN : node.value;
    case 'Identifier':
      return node.name === 'undefined' ? undefined : evaluation.lookUp(node.name);
    case 'TemplateLiteral':
      return join(
        node.quasis.flatMap(({ value: { cooked } }, index) => [
          cooked,
          ...node.expressions.slice(index, index + 1).map(value),
        ]),
      );
    case 'ArrayExpression':
      return node.elements
        .flatMap((item) => (item?.type === 'SpreadElement' ? value(item.argument) : [item && value(item)]))
        .slice(0, LONGEST);
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties.flatMap((property) => {
          if (property.type === 'SpreadElement') return Object.entries(value(property.argument) ?? {});
          const key =
            property.key.type === 'Identifier' && !property.computed ? property.key.name : value(property.key);
          return isScalar(key) ? [[key, value(property.value)]] : [];
        }),
      );
    case 'ChainExpression':
      return value(node.expression);
    case 'MemberExpression': {
      const [holder, { property }] = [value(node.object), node];
      const key = property.type === 'Identifier' && !node.computed ? property.name : value(property);
      if (holder === UNKNOWN || !isScalar(key)) return UNKNOWN;
      if (holder == null) return undefined;
      if (Object.hasOwn(Object(holder), key)) return Object(holder)[key];
      return key in Object(holder) ? UNKNOWN : undefined;
    }
    case 'UnaryExpression': {
      const operand = value(node.argument);
      if (operand !== UNKNOWN && node.operator === '!') return !operand;
      return node.operator === '-' && typeof operand === 'number' ? -operand : UNKNOWN;
    }
    case 'BinaryExpression': {
      const [left, right] = [value(node.left), value(node.right)];
      if (left === UNKNOWN || right === UNKNOWN) return UNKNOWN;
      if (node.operator === '===' || node.operator === '!==') return (left === right) === (node.operator === '===');
      return node.operator === '+' && [left, right].some((part) => typeof part === 'string')
        ? join([left, right])
        : UNKNOWN;
    }
    case 'LogicalExpression': {
      const left = value(node.left);
      const decides = { '&&': !left, '||': Boolean(left), '??': left != null }[node.operator];
      return left === UNKNOWN || decides ? left : value(node.right);
    }
    case 'ConditionalExpression': {
      const test = value(node.test);
      return test === UNKNOWN ? UNKNOWN : value(test ? node.consequent : node.alternate);
    }
    default:
      return evaluation.other ? evaluation.other(node, evaluation) : UNKNOWN;
  }
}

function isScalar(value: unknown): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

function join(parts: unknown[]): unknown {
  const text = parts.every(isScalar) && parts.join('');
  return text !== false && text.length <= LONGEST ? text : UNKNOWN;
}
