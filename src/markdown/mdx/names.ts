import type { ExportDefaultDeclaration, Identifier, Literal, Node } from 'estree';
import { parseModule } from './code.ts';
import { type Evaluation, evaluate, UNKNOWN } from './evaluate.ts';
import { bindPattern } from './interpret.ts';

export interface Import {
  specifier: string;
  /** `default`, `*` or an export's name. */
  imported: string;
  line: number;
}

/** The names that a module imports and declares. Each is evaluated when it is first asked for. */
export class Names implements Evaluation {
  readonly imports = new Map<string, Import>();
  readonly other: Evaluation['other'];
  readonly #pending = new Map<string, () => unknown>();
  readonly #values = new Map<string, unknown>();
  readonly #outer: (name: string) => unknown;
  readonly #load: (from: Import) => unknown;

  constructor(outer: (name: string) => unknown, load: (from: Import) => unknown, other: Evaluation['other']) {
    this.#outer = outer;
    this.#load = load;
    this.other = other;
  }

  has(name: string): boolean {
    return this.#pending.has(name);
  }

  readonly lookUp = (name: string): unknown => {
    const find = this.#pending.get(name);
    if (!find) return this.#outer(name);
    // While it is being found it is unknown, which ends a cycle.
    if (!this.#values.has(name)) this.#values.set(name, UNKNOWN).set(name, find());
    return this.#values.get(name);
  };

  /** Takes in some statements, and returns the names that they bind. */
  declare(source: string, line: number): string[] {
    const found = (parseModule(source)?.body ?? []).flatMap((node) => this.#bind(node, line));
    for (const [name, find] of found) this.#pending.set(name, find);
    return found.map(([name]) => name);
  }

  #bind(node: Node | ExportDefaultDeclaration['declaration'], first: number): [string, () => unknown][] {
    const spell = (name: Identifier | Literal): string => ('name' in name ? name.name : String(name.value));
    const line = first + (node.loc?.start.line ?? 1) - 1;
    switch (node.type) {
      case 'ImportDeclaration':
        return node.specifiers.map((one) => {
          const whole = one.type === 'ImportDefaultSpecifier' ? 'default' : '*';
          const imported = one.type === 'ImportSpecifier' ? spell(one.imported) : whole;
          const from = { specifier: String(node.source.value), imported, line };
          this.imports.set(one.local.name, from);
          return [one.local.name, () => this.#load(from)];
        });
      case 'ExportNamedDeclaration':
        return node.declaration ? this.#bind(node.declaration, first) : [];
      case 'ExportDefaultDeclaration':
        return [...this.#bind(node.declaration, first), ['default', () => evaluate(node.declaration as Node, this)]];
      case 'FunctionDeclaration':
        return node.id ? [[node.id.name, () => evaluate(node as Node, this)]] : [];
      case 'ClassDeclaration':
        return node.id ? [[node.id.name, () => UNKNOWN]] : [];
      case 'VariableDeclaration':
        return node.declarations.flatMap(({ id, init }) => {
          const bind = (value: unknown): Map<string, unknown> => {
            const names = new Map<string, unknown>();
            bindPattern(id, value, names, this);
            return names;
          };
          const find = (): unknown => (init && node.kind === 'const' ? evaluate(init, this) : UNKNOWN);
          return [...bind(UNKNOWN).keys()].map((name): [string, () => unknown] => [name, () => bind(find()).get(name)]);
        });
      default:
        return [];
    }
  }
}
