import { compareReals } from './arithmetic';
import { PyError } from './errors';
import { indexedIterator } from './iterators';
import { type Journaled, now, type SavedState } from './journal';
import { checkItemCount } from './limits';
import { type Comparison, PyObject, type PyType, type Runtime, type Value } from './object';
import { compare, equal } from './operators';
import { collect, scan } from './protocols';
import { positionOf, type PyRange, PySlice } from './range';
import type { Visit } from './reachability';
import { andThen, isTask, type Outcome, type Task } from './task';
import { counted } from './text';
import { listType, tupleType } from './types';

export abstract class PySequence extends PyObject {
  constructor(public items: Value[]) {
    super();
  }

  /** Another sequence of the same type. */
  abstract withItems(items: Value[]): PySequence;

  override length(): number {
    return this.items.length;
  }

  override getItem(rt: Runtime, index: Value): Outcome<Value> {
    if (this.has(index)) return this.items[index];
    if (index instanceof PySlice) {
      return andThen(index.positions(rt, this.length()), (range) => this.withItems(range.pick(this.items)));
    }
    return andThen(this.position(rt, index), (position) => this.items[position]);
  }

  protected has(index: Value): index is number {
    return typeof index === 'number' && index >= 0 && index < this.items.length;
  }

  position(rt: Runtime, index: Value): Outcome<number> {
    return andThen(positionOf(rt, index, this.length(), this.type.name), Number);
  }

  override iterate(): PyObject {
    return indexedIterator(this, `${this.type.name}_iterator`);
  }

  override *compare(rt: Runtime, operator: Comparison, other: Value): Task<Value | undefined> {
    if (!(other instanceof PySequence) || other.type !== this.type) return undefined;
    const [left, right] = [this.items, other.items];
    const isEquality = operator === '==' || operator === '!=';
    if (isEquality && this instanceof PyList && left.length !== right.length) return operator === '!=';
    for (let i = 0; i < left.length && i < right.length; i++) {
      if (rt.shouldPause()) yield rt.pause();
      const same = equal(rt, left[i], right[i]);
      if (isTask(same) ? yield* same : same) continue;
      if (isEquality) return operator === '!=';
      const order = compare(rt, operator, left[i], right[i]);
      return isTask(order) ? yield* order : order;
    }
    return compareReals(operator, left.length, right.length);
  }

  override references(visit: Visit): void {
    for (const item of this.items) visit(item);
  }
}

export class PyTuple extends PySequence {
  get type(): PyType {
    return tupleType;
  }

  withItems(items: Value[]): PyTuple {
    return new PyTuple(items);
  }
}

export class PyList extends PySequence implements Journaled {
  touchedAt = now();

  get type(): PyType {
    return listType;
  }

  withItems(items: Value[]): PyList {
    return new PyList(items);
  }

  save(): SavedState {
    const saved = new PyTuple(this.items.slice());
    return { restore: () => (this.items = saved.items), references: (visit) => visit(saved) };
  }

  /** The items, ready to be changed. */
  edit(rt: Runtime): Value[] {
    rt.journal.touch(this);
    return this.items;
  }

  replace(rt: Runtime, items: Value[]): void {
    rt.journal.touch(this);
    this.items = items;
  }

  append(rt: Runtime, item: Value): void {
    checkItemCount(this.items.length + 1);
    this.edit(rt).push(item);
  }

  *extend(rt: Runtime, iterable: Value): Task<void> {
    if (iterable instanceof PyObject && iterable.next) {
      // An iterator may read this list, or fail half way, and sees the items added so far.
      yield* scan(rt, iterable, (item) => this.append(rt, item));
    } else {
      for (const item of yield* collect(rt, iterable)) this.append(rt, item);
    }
  }

  override setItem(rt: Runtime, index: Value, value: Value): Outcome<void> {
    if (index instanceof PySlice) return this.setSlice(rt, index, value);
    if (!this.has(index)) return andThen(this.position(rt, index), (at) => this.setItem(rt, at, value));
    this.edit(rt)[index] = value;
  }

  private *setSlice(rt: Runtime, slice: PySlice, iterable: Value): Task<void> {
    const values = yield* collect(rt, iterable);
    const range = yield* slice.positions(rt, this.length());
    if (range.step === 1) {
      const start = Number(range.start);
      checkItemCount(this.length() - range.length() + values.length);
      return this.replace(
        rt,
        this.items.slice(0, start).concat(values, this.items.slice(start + range.length())),
      );
    }
    if (values.length !== range.count) {
      throw new PyError(
        'ValueError',
        `This stepped slice selects ${counted(range.count, 'item')}, but the value has ${values.length}.`,
      );
    }
    const items = this.edit(rt);
    values.forEach((value, i) => (items[Number(range.at(i))] = value));
  }

  override deleteItem(rt: Runtime, index: Value): Outcome<void> {
    if (!(index instanceof PySlice)) {
      return andThen(this.position(rt, index), (position) => void this.edit(rt).splice(position, 1));
    }
    const without = (range: PyRange): Value[] => this.items.filter((_, i) => !range.contains(rt, i));
    return andThen(index.positions(rt, this.length()), (range) => this.replace(rt, without(range)));
  }
}
