import type { Runtime, Value } from '../object';
import type { Signature } from '../signature';
import type { Span } from '../span';
import type { Outcome } from '../task';
import type { Frame } from './frame';

/** Only what loops spend their time on has an instruction of its own. The rest goes through `Apply`. */
export enum Op {
  Constant,
  LoadLocal,
  StoreLocal,
  LoadCell,
  StoreCell,
  LoadGlobal,
  StoreGlobal,
  Pop,
  /** Pushes the top `count` values again. */
  Copy,
  /** Pushes the items of a tuple, the first on top. */
  Spread,
  Tuple,
  Jump,
  /** A jump backwards, where the program may pause. */
  Repeat,
  JumpIfTrue,
  JumpIfFalse,
  JumpIfExhausted,
  Truth,
  /** Advances the iterator in a local. `JumpIfExhausted` follows it. */
  Next,
  Binary,
  /** `Binary`, with the int `count` as right operand. */
  BinaryWithInt,
  InPlace,
  Compare,
  GetItem,
  /** `Pop` follows it, as it does `UpdateItem`. */
  SetItem,
  /** The write of `x[i] += v`. It takes `x`, `i`, the old value, `v` and the new value. */
  UpdateItem,
  Call,
  /** Passes `count` operands to an `Action`, and pushes what that returns. */
  Apply,
  Yield,
  Return,
}

export type Action = (rt: Runtime, operands: Value[], frame: Frame) => Outcome<Value | void>;

export interface Label {
  position: number;
}

export interface Instruction {
  readonly op: Op;
  /** A slot, a number of operands or a small int. */
  readonly count: number;
  readonly detail: unknown;
  readonly span: Span;
  /** Where to go on if it raises. */
  readonly handler: Label | undefined;
}

/** A compiled cell, function or comprehension. */
export interface Code {
  readonly name: string;
  readonly instructions: readonly Instruction[];
  readonly signature: Signature;
  /** Parameters take the first slots. */
  readonly slotCount: number;
  /** Slots of its own variables that inner functions use. */
  readonly cellSlots: readonly number[];
  /** Slots that the cells of its closure go in. */
  readonly closureSlots: readonly number[];
  readonly isGenerator: boolean;
}
