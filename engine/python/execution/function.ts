import type { PyDict } from '../dict';
import { PyError, Unsupported } from '../errors';
import { isError } from '../exceptions';
import { type Journaled, now, type SavedState } from '../journal';
import { type Keywords, PyObject, PyType, type Runtime, type Value } from '../object';
import type { Visit } from '../reachability';
import { REAL_ATTRIBUTES } from '../real-names';
import type { Outcome, Task } from '../task';
import { functionType } from '../types';
import type { Code } from './code';
import { Cell, Frame } from './frame';

export class PyFunction extends PyObject {
  /** `defaults` has one entry per parameter. */
  constructor(
    private readonly code: Code,
    private readonly globals: PyDict,
    private readonly defaults: readonly (Value | undefined)[],
    private readonly closure: readonly Cell[],
  ) {
    super();
  }

  get type(): PyType {
    return functionType;
  }

  /** The frame to run, or the generator that holds it. */
  enter(args: Value[], keywords?: Keywords): Frame | PyGenerator {
    const { code, defaults, closure } = this;
    const given = code.signature.bind(args, keywords);
    const slots: (Value | undefined)[] = [];
    for (let slot = 0; slot < code.slotCount; slot++) {
      const value = slot < given.length ? given[slot] : undefined;
      slots.push(value === undefined && slot < defaults.length ? defaults[slot] : value);
    }
    for (const slot of code.cellSlots) slots[slot] = new Cell(slots[slot]);
    for (let i = 0; i < closure.length; i++) slots[code.closureSlots[i]] = closure[i];
    const frame = new Frame(code, this.globals, slots);
    return code.isGenerator ? new PyGenerator(frame) : frame;
  }

  override call(rt: Runtime, args: Value[], keywords?: Keywords): Outcome<Value> {
    return rt.invoke(this, args, keywords);
  }

  override getAttribute(_rt: Runtime, name: string): Value | undefined {
    return name === '__name__' ? this.code.name : undefined;
  }

  override setAttribute(): boolean {
    throw new Unsupported('setting attributes on a function');
  }

  override repr(): string {
    return `<function ${this.code.name}>`;
  }

  override references(visit: Visit): void {
    for (const held of [this.globals, ...this.defaults, ...this.closure]) visit(held);
  }
}

const generatorType = new PyType('generator', { realNames: REAL_ATTRIBUTES.generator });

export class PyGenerator extends PyObject implements Journaled {
  touchedAt = now();
  private running = false;

  constructor(private frame: Frame) {
    super();
  }

  get type(): PyType {
    return generatorType;
  }

  save(): SavedState {
    const frame = this.frame.clone();
    return { restore: () => (this.frame = frame), references: (visit) => visit(frame) };
  }

  override iterate(): PyObject {
    return this;
  }

  override *next(rt: Runtime): Task<Value | undefined> {
    const { frame } = this;
    if (frame.finished) return undefined;
    if (this.running) throw new PyError('ValueError', 'This generator is already running.');
    rt.journal.touch(this);
    this.running = true;
    try {
      const value = (yield frame) as Value;
      return frame.finished ? undefined : value;
    } catch (error) {
      frame.finished = true;
      if (!isError(error, 'StopIteration')) throw error;
      throw new PyError('RuntimeError', 'StopIteration was raised inside a generator.', error.span);
    } finally {
      this.running = false;
    }
  }

  override repr(): string {
    return `<generator object ${this.frame.code.name}>`;
  }

  override references(visit: Visit): void {
    visit(this.frame);
  }
}
