import type { PyDict } from '../dict';
import type { PyError } from '../errors';
import { type Journaled, now, type SavedState } from '../journal';
import { PyObject, type PyType, type Value } from '../object';
import type { Holder, Visit } from '../reachability';
import type { Span } from '../span';
import type { FrameRequest, Task } from '../task';
import { objectType } from '../types';
import type { Code } from './code';

/** Sits in a slot or on the stack, where user code never sees it. */
abstract class Internal extends PyObject {
  get type(): PyType {
    return objectType;
  }
}

/** A variable that an inner function shares. */
export class Cell extends Internal implements Journaled {
  touchedAt = now();

  constructor(public value: Value | undefined) {
    super();
  }

  save(): SavedState {
    const { value } = this;
    return { restore: () => (this.value = value), references: (visit) => visit(value) };
  }

  override references(visit: Visit): void {
    visit(this.value);
  }
}

/** The error that a handler is dealing with. */
export class Caught extends Internal {
  constructor(
    readonly error: PyError,
    readonly exception: PyObject,
  ) {
    super();
  }

  override references(visit: Visit): void {
    visit(this.exception);
  }
}

/** An entry of the call stack. */
abstract class Activation implements FrameRequest, Holder {
  readonly requestsFrame = true;
  /** Values that only native code has. */
  readonly held: (readonly (Holder | Value | undefined)[])[] = [];

  references(visit: Visit): void {
    for (const values of this.held) for (const value of values) visit(value);
  }
}

/** Python code in progress. */
export class Frame extends Activation {
  /** The next instruction. */
  position = 0;
  stack: (Value | undefined)[] = [];
  depth = 0;
  /** How much of the stack is alive. It covers the operands of the instruction that is waiting. */
  reach = 0;
  /** Whether the value that it is resumed with belongs on the stack. */
  awaitsValue = false;
  finished = false;

  constructor(
    readonly code: Code,
    readonly globals: PyDict,
    readonly slots: (Value | undefined)[],
  ) {
    super();
  }

  get span(): Span {
    return this.code.instructions[Math.max(0, this.position - 1)].span;
  }

  clone(): Frame {
    const { code, globals, slots, stack } = this;
    return Object.assign(new Frame(code, globals, slots), this, {
      slots: [...slots],
      stack: [...stack],
      held: [],
    });
  }

  override references(visit: Visit): void {
    super.references(visit);
    visit(this.globals);
    for (const value of this.slots) visit(value);
    for (let i = 0; i < this.reach; i++) visit(this.stack[i]);
  }
}

/** Native code in progress. */
export class NativeFrame extends Activation {
  constructor(readonly task: Task<unknown>) {
    super();
  }
}
