import { PyError } from './errors';
import { add, floorDivide, intRepr, isInt, modulo, multiply, subtract } from './int';
import { RangeIterator } from './iterators';
import { type Comparison, type Int, PyObject, type PyType, type Runtime, type Value } from './object';
import { compare } from './operators';
import { asIndex, search } from './protocols';
import type { Visit } from './reachability';
import { PyTuple } from './sequence';
import { andThen, type Outcome, settle, type Task } from './task';
import { rangeType, sliceType, typeName } from './types';

export class PySlice extends PyObject {
  constructor(
    readonly start: Value,
    readonly stop: Value,
    readonly step: Value,
  ) {
    super();
  }

  get type(): PyType {
    return sliceType;
  }

  parts(): PyTuple {
    return new PyTuple([this.start, this.stop, this.step]);
  }

  /** The positions that this slice selects among `length`. */
  *positions(rt: Runtime, length: Int): Task<PyRange> {
    const step = (yield* sliceBound(rt, this.step)) ?? 1;
    if (step === 0) throw new PyError('ValueError', 'The step of a slice cannot be zero.');
    const [lowest, highest] = step > 0 ? [0, length] : [-1, subtract(length, 1)];
    const clamp = (bound: Int | undefined, absent: Int): Int => {
      if (bound === undefined) return absent;
      const position = bound < 0 ? add(bound, length) : bound;
      return position < lowest ? lowest : position > highest ? highest : position;
    };
    const start = clamp(yield* sliceBound(rt, this.start), step > 0 ? lowest : highest);
    const stop = clamp(yield* sliceBound(rt, this.stop), step > 0 ? highest : lowest);
    return new PyRange(start, stop, step);
  }

  override compare(rt: Runtime, operator: Comparison, other: Value): Outcome<Value | undefined> {
    return other instanceof PySlice ? compare(rt, operator, this.parts(), other.parts()) : undefined;
  }

  override references(visit: Visit): void {
    this.parts().references(visit);
  }
}

function* sliceBound(rt: Runtime, bound: Value): Task<Int | undefined> {
  if (bound === null) return undefined;
  const index = yield* settle(asIndex(rt, bound));
  if (index !== undefined) return index;
  throw new PyError('TypeError', `The parts of a slice must be integers or None, not ${typeName(bound)}.`);
}

/** The position that an integer `index` names in a `kind` of `length` items. */
export function positionOf(rt: Runtime, index: Value, length: Int, kind: string): Outcome<Int> {
  return andThen(asIndex(rt, index), (written) => {
    if (written === undefined) {
      throw new PyError(
        'TypeError',
        `A ${kind} takes an integer or a slice as index, not ${typeName(index)}.`,
      );
    }
    const position = written < 0 ? add(written, length) : written;
    if (position >= 0 && position < length) return position;
    throw new PyError('IndexError', `Index ${written} is out of range for a ${kind} of length ${length}.`);
  });
}

export class PyRange extends PyObject {
  /** The exact length, however large. */
  readonly count: Int;

  constructor(
    readonly start: Int,
    readonly stop: Int,
    readonly step: Int,
  ) {
    super();
    const count = subtract(0, floorDivide(subtract(start, stop), step));
    this.count = count > 0 ? count : 0;
  }

  get type(): PyType {
    return rangeType;
  }

  override length(): number {
    return Number(this.count);
  }

  at(position: Int): Int {
    return add(this.start, multiply(position, this.step));
  }

  /** The items of `source` at these positions. */
  pick<T>(source: ArrayLike<T>): T[] {
    const [start, step] = [Number(this.start), this.count === 1 ? 0 : Number(this.step)];
    const picked: T[] = [];
    for (let i = 0; i < this.count; i++) picked.push(source[start + i * step]);
    return picked;
  }

  override getItem(rt: Runtime, index: Value): Outcome<Value> {
    if (!(index instanceof PySlice)) {
      return andThen(positionOf(rt, index, this.count, 'range'), (position) => this.at(position));
    }
    return andThen(
      index.positions(rt, this.count),
      ({ start, stop, step }) => new PyRange(this.at(start), this.at(stop), multiply(step, this.step)),
    );
  }

  override iterate(): PyObject {
    return new RangeIterator(this.start, this.stop, this.step);
  }

  override contains(rt: Runtime, item: Value): Outcome<boolean> {
    if (!isInt(item)) return search(rt, this, item);
    const distance = subtract(item, this.start);
    const position = floorDivide(distance, this.step);
    return modulo(distance, this.step) === 0 && position >= 0 && position < this.count;
  }

  /** The same for ranges that hold the same items. */
  signature(): string {
    return [this.count, this.count > 0 ? this.start : 0, this.count > 1 ? this.step : 0].join();
  }

  override compare(_rt: Runtime, operator: Comparison, other: Value): Value | undefined {
    if (!(other instanceof PyRange) || (operator !== '==' && operator !== '!=')) return undefined;
    return (this.signature() === other.signature()) === (operator === '==');
  }

  override repr(): string {
    const parts = this.step === 1 ? [this.start, this.stop] : [this.start, this.stop, this.step];
    return `range(${parts.map(intRepr).join(', ')})`;
  }
}
