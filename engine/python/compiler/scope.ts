import { type ASTNode, type ASTNodeUnion, type Arg, type Arguments, iterChildNodes } from 'py-ast';
import type { Node, Source } from '../syntax/source';

export type Comprehension = Node<'ListComp' | 'DictComp' | 'GeneratorExp' | 'SetComp'>;

/** In the order of `Signature`. */
export function parametersOf({ posonlyargs, args, vararg, kwonlyargs, kwarg }: Arguments): Arg[] {
  return [...posonlyargs, ...args, vararg, ...kwonlyargs, kwarg].filter(
    (parameter) => parameter !== undefined,
  );
}

/** The names of the module, a function or a comprehension. */
export class Scope {
  readonly bound = new Set<string>();
  readonly declared = new Map<string, 'Global' | 'Nonlocal'>();
  readonly mentions = new Map<string, ASTNode>();
  /** Variables that live in cells: its own that inner functions use, and outer ones that it uses or passes on. */
  readonly shared = new Set<string>();
  isGenerator = false;

  constructor(
    readonly kind: 'module' | 'function' | 'comprehension',
    readonly parent?: Scope,
  ) {}

  owns(name: string): boolean {
    return this.kind !== 'module' && this.bound.has(name) && !this.declared.has(name);
  }

  /** `undefined` for a global. */
  owner(name: string): Scope | undefined {
    if (this.declared.get(name) === 'Global') return undefined;
    return this.owns(name) ? this : this.parent?.owner(name);
  }

  share(name: string, owner: Scope): void {
    this.shared.add(name);
    if (this !== owner) this.parent?.share(name, owner);
  }

  /** Where `:=` binds. */
  outsideComprehensions(): Scope {
    return this.kind === 'comprehension' ? this.parent!.outsideComprehensions() : this;
  }
}

/** Finds the scope of every function and comprehension, and which of their variables are shared. */
export class Scopes {
  readonly module = new Scope('module');
  private readonly byNode = new Map<ASTNode, Scope>();

  constructor(
    body: readonly ASTNode[],
    private readonly source: Source,
  ) {
    this.visitAll(body, this.module);
    for (const scope of [this.module, ...this.byNode.values()]) {
      for (const [name, node] of scope.mentions) {
        const owner = scope.owner(name);
        if (owner && owner !== scope) scope.share(name, owner);
        if (!owner && scope.declared.get(name) === 'Nonlocal') {
          throw source.invalid(node, `No enclosing function has a variable '${name}'.`);
        }
      }
    }
  }

  of(node: ASTNode): Scope {
    return this.byNode.get(node)!;
  }

  private open(node: ASTNode, kind: Scope['kind'], parent: Scope): Scope {
    const scope = new Scope(kind, parent);
    this.byNode.set(node, scope);
    return scope;
  }

  private visitAll(nodes: Iterable<ASTNode | null | undefined>, scope: Scope): void {
    for (const node of nodes) if (node) this.visit(node as ASTNodeUnion, scope);
  }

  private visit(node: ASTNodeUnion, scope: Scope): void {
    switch (node.nodeType) {
      case 'Name':
        return void scope.mentions.set(node.id, node);
      case 'FunctionDef':
      case 'Lambda':
        return this.visitFunction(node, scope);
      case 'ListComp':
      case 'DictComp':
      case 'SetComp':
      case 'GeneratorExp':
        return this.visitComprehension(node, scope);
      case 'Global':
      case 'Nonlocal':
        return this.declare(node, scope);
      case 'ClassDef':
      case 'AsyncFunctionDef':
        return void scope.bound.add(node.name);
      case 'Import':
      case 'ImportFrom':
        return node.names.forEach(({ name, asname }) => scope.bound.add(asname ?? name.split('.')[0]));
      case 'Assign':
      case 'Delete':
        node.targets.forEach((target) => this.bind(target, scope));
        break;
      case 'AugAssign':
      case 'AnnAssign':
      case 'For':
      case 'NamedExpr':
        this.bind(node.target, scope.outsideComprehensions());
        break;
      case 'ExceptHandler':
        if (node.name) scope.bound.add(node.name);
        break;
      case 'Yield':
      case 'YieldFrom':
        if (scope.kind !== 'function') throw this.source.invalid(node, '`yield` belongs in a function.');
        scope.isGenerator = true;
    }
    this.visitAll(iterChildNodes(node), scope);
  }

  private bind(target: ASTNodeUnion, scope: Scope): void {
    if (target.nodeType === 'Name') scope.bound.add(target.id);
    if (target.nodeType === 'Starred') this.bind(target.value, scope);
    if (target.nodeType === 'Tuple' || target.nodeType === 'List') {
      target.elts.forEach((item) => this.bind(item, scope));
    }
  }

  private declare(node: Node<'Global' | 'Nonlocal'>, scope: Scope): void {
    for (const name of node.names) {
      const isUsed = scope.bound.has(name) || scope.mentions.has(name);
      if (isUsed && scope.declared.get(name) !== node.nodeType) {
        throw this.source.invalid(node, `'${name}' is used before this line declares it.`);
      }
      scope.declared.set(name, node.nodeType);
      scope.mentions.set(name, node);
    }
  }

  private visitFunction(node: Node<'FunctionDef' | 'Lambda'>, outer: Scope): void {
    if (node.nodeType === 'FunctionDef') {
      outer.bound.add(node.name);
      this.visitAll(node.decorator_list, outer);
    }
    this.visitAll([...node.args.defaults, ...node.args.kw_defaults], outer);
    const scope = this.open(node, 'function', outer);
    for (const parameter of parametersOf(node.args)) {
      if (scope.bound.has(parameter.arg)) {
        throw this.source.invalid(parameter, `There are two parameters named '${parameter.arg}'.`);
      }
      scope.bound.add(parameter.arg);
    }
    this.visitAll([node.body].flat(), scope);
  }

  private visitComprehension(node: Comprehension, outer: Scope): void {
    const scope = this.open(node, 'comprehension', outer);
    scope.isGenerator = node.nodeType === 'GeneratorExp';
    node.generators.forEach(({ target, iter, ifs }, position) => {
      this.visitAll([iter], position === 0 ? outer : scope);
      this.bind(target, scope);
      this.visitAll([target, ...ifs], scope);
    });
    this.visitAll(node.nodeType === 'DictComp' ? [node.key, node.value] : [node.elt], scope);
  }
}
