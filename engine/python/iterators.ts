import { add } from './int';
import { type Journaled, now, type SavedState } from './journal';
import { type Int, PyObject, PyType, type Runtime, type Value } from './object';
import type { Visit } from './reachability';
import type { Outcome } from './task';

const iteratorTypes = new Map<string, PyType>();

export function iteratorType(name: string): PyType {
  const type = iteratorTypes.get(name) ?? new PyType(name);
  iteratorTypes.set(name, type);
  return type;
}

/** An iterator whose only state is one integer. */
abstract class Cursor<Position extends Int> extends PyObject implements Journaled {
  touchedAt = now();

  constructor(protected position: Position) {
    super();
  }

  save(): SavedState {
    const { position } = this;
    return { restore: () => (this.position = position) };
  }

  override iterate(): PyObject {
    return this;
  }
}

export class RangeIterator extends Cursor<Int> {
  constructor(
    start: Int,
    private readonly stop: Int,
    private readonly step: Int,
  ) {
    super(start);
  }

  get type(): PyType {
    return iteratorType('range_iterator');
  }

  override next(rt: Runtime): Int | undefined {
    const { position, stop, step } = this;
    if (step > 0 ? position >= stop : position <= stop) return undefined;
    rt.journal.touch(this);
    this.position = add(position, step);
    return position;
  }
}

const EXHAUSTED = -1;

/** Yields `produce(rt, 0)`, `produce(rt, 1)` and so on. `sources` must list every value that `produce` uses. */
export class CountingIterator extends Cursor<number> {
  constructor(
    private readonly name: string,
    private readonly sources: readonly (Value | undefined)[],
    private readonly produce: (rt: Runtime, position: number) => Outcome<Value | undefined>,
  ) {
    super(0);
  }

  get type(): PyType {
    return iteratorType(this.name);
  }

  override next(rt: Runtime): Outcome<Value | undefined> {
    if (this.position === EXHAUSTED) return undefined;
    rt.journal.touch(this);
    const item = this.produce(rt, this.position++);
    if (item === undefined) this.position = EXHAUSTED;
    return item;
  }

  override references(visit: Visit): void {
    for (const source of this.sources) visit(source);
  }
}

/** Iterates over an object that has `length` and `getItem`. */
export function indexedIterator(owner: PyObject, typeName: string): PyObject {
  return new CountingIterator(typeName, [owner], (rt, position) =>
    position < (owner.length?.() ?? 0) ? owner.getItem?.(rt, position) : undefined,
  );
}
