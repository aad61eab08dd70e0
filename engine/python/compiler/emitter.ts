import type { ASTNode } from 'py-ast';
import { Unsupported } from '../errors';
import { type Action, type Code, type Instruction, type Label, Op } from '../execution/code';
import { GlobalName, undefinedName } from '../execution/names';
import type { SubscriptSite } from '../object';
import { type Parameter, Signature } from '../signature';
import type { Syntax } from '../syntax/parse';
import type { Source } from '../syntax/source';
import type { Scope, Scopes } from './scope';

/** What all the functions of one text share. */
export interface Unit extends Syntax {
  readonly source: Source;
  readonly scopes: Scopes;
  /** A `finally` block is emitted several times, and its subscripts are still one site each. */
  readonly sites: Map<ASTNode, SubscriptSite>;
}

/** An enclosing statement that `break`, `continue` and `return` have to reckon with. */
export type Block =
  | { readonly kind: 'loop'; readonly next: Label; readonly end: Label }
  | { readonly kind: 'cleanup'; readonly outerHandler: Label | undefined; readonly emit: () => void }
  | { readonly kind: 'handling'; readonly caughtSlot: number };

export function label(): Label {
  return { position: -1 };
}

/** Collects the instructions of one function. */
export class Emitter {
  readonly source: Source;
  blocks: readonly Block[] = [];
  handler: Label | undefined;

  private readonly instructions: Instruction[] = [];
  private readonly slots = new Map<string | symbol, number>();

  constructor(
    readonly unit: Unit,
    readonly scope: Scope,
    private readonly parameters: readonly Parameter[] = [],
  ) {
    this.source = unit.source;
    parameters.forEach(({ name }) => this.slot(name));
  }

  emit(node: ASTNode, op: Op, count = 0, detail?: unknown): void {
    this.instructions.push({ op, count, detail, span: this.source.span(node), handler: this.handler });
  }

  jump(node: ASTNode, op: Op, target: Label): void {
    this.emit(node, op, 0, target);
  }

  place(target: Label): Label {
    target.position = this.instructions.length;
    return target;
  }

  apply(node: ASTNode, operandCount: number, action: Action): void {
    this.emit(node, Op.Apply, operandCount, action);
  }

  /** `apply`, with the result dropped. */
  perform(node: ASTNode, operandCount: number, action: Action): void {
    this.apply(node, operandCount, action);
    this.emit(node, Op.Pop);
  }

  /** Fails only when it is reached, so that the code before it still runs. */
  unsupported(node: ASTNode, feature: string): void {
    this.apply(node, 0, () => {
      throw new Unsupported(feature);
    });
  }

  /** Without a name, a fresh slot for a value that user code cannot see. */
  slot(name: string | symbol = Symbol()): number {
    if (!this.slots.has(name)) this.slots.set(name, this.slots.size);
    return this.slots.get(name)!;
  }

  within(blocks: readonly Block[], handler: Label | undefined, emit: () => void): void {
    const outer = [this.blocks, this.handler] as const;
    [this.blocks, this.handler] = [blocks, handler];
    emit();
    [this.blocks, this.handler] = outer;
  }

  load(node: ASTNode, name: string): void {
    this.access(node, name, [Op.LoadGlobal, Op.LoadCell, Op.LoadLocal]);
  }

  store(node: ASTNode, name: string): void {
    this.access(node, name, [Op.StoreGlobal, Op.StoreCell, Op.StoreLocal]);
  }

  delete(node: ASTNode, name: string): void {
    if (!this.scope.owner(name)) {
      return this.perform(node, 0, (rt, _, { globals }) => {
        if (!globals.contains(rt, name)) throw undefinedName(name, globals);
        return globals.deleteItem(rt, name);
      });
    }
    this.load(node, name);
    this.emit(node, Op.Pop);
    this.emit(node, Op.Constant, 0, undefined);
    this.store(node, name);
  }

  private access(node: ASTNode, name: string, [global, cell, local]: Op[]): void {
    if (!this.scope.owner(name)) this.emit(node, global, 0, new GlobalName(name));
    else this.emit(node, this.scope.shared.has(name) ? cell : local, this.slot(name), name);
  }

  /** The variables of enclosing functions that it needs. */
  get closureNames(): string[] {
    return [...this.scope.shared].filter((name) => !this.scope.owns(name));
  }

  finish(name: string): Code {
    const { scope, instructions, parameters } = this;
    const cellSlots = [...scope.shared].filter((own) => scope.owns(own)).map((own) => this.slot(own));
    const closureSlots = this.closureNames.map((outer) => this.slot(outer));
    return {
      name,
      instructions,
      signature: new Signature(name, parameters),
      slotCount: this.slots.size,
      cellSlots,
      closureSlots,
      isGenerator: scope.isGenerator,
    };
  }
}
