import { DictView, PyDict } from '../dict';
import { PyError } from '../errors';
import { isError, stopIteration } from '../exceptions';
import { add, negate, subtract } from '../int';
import { CountingIterator, iteratorType, RangeIterator } from '../iterators';
import { native, type NativeBody } from '../native';
import { PyObject, type PyType, type Runtime, type Value } from '../object';
import { getItem, iterate, length, type PyIterator, requireIndex, truth } from '../protocols';
import { PyRange } from '../range';
import { PyTuple } from '../sequence';
import { andThen, settle, type Task } from '../task';
import { typeName } from '../types';

/** `zip` and its like are classes in Python. */
function iteratorClass(name: string, signature: string, body: NativeBody): PyType {
  const type = iteratorType(name);
  type.define({ construct: native(name, signature, body) });
  return type;
}

/** Advances several iterators together. `combine` gets fewer items than iterators once one is exhausted. */
function inStep(
  rt: Runtime,
  name: string,
  iterables: Value[],
  callee: Value,
  combine: (items: Value[], iterators: PyIterator[]) => Task<Value | undefined>,
): PyObject {
  const iterators = iterables.map((iterable) => iterate(rt, iterable));
  // The items so far must stay alive while a later iterator runs Python code.
  const current = new PyTuple([]);
  return new CountingIterator(name, [...iterators, callee, current], function* () {
    const items: Value[] = (current.items = []);
    for (const iterator of iterators) {
      const item = yield* settle(iterator.next(rt));
      if (item === undefined) break;
      items.push(item);
    }
    return yield* combine(items, iterators);
  });
}

const zip = iteratorClass('zip', '*iterables, strict?', (rt, [iterables, strict = false]) =>
  inStep(rt, 'zip', (iterables as PyTuple).items, null, function* (items, iterators) {
    if (items.length > 0 && items.length === iterators.length) return new PyTuple(items);
    if (!(yield* settle(truth(rt, strict)))) return undefined;
    for (const other of iterators.slice(1)) {
      if (items.length === 0 && (yield* settle(other.next(rt))) === undefined) continue;
      throw new PyError('ValueError', 'The arguments of zip() differ in length.');
    }
    return undefined;
  }),
);

const map = iteratorClass('map', 'function, iterable, /, *more', (rt, [callee, first, more]) =>
  inStep(rt, 'map', [first, ...(more as PyTuple).items], callee, function* (items, iterators) {
    try {
      return items.length === iterators.length ? yield* rt.invoke(callee, [...items]) : undefined;
    } catch (error) {
      if (isError(error, 'StopIteration')) return undefined;
      throw error;
    }
  }),
);

const filter = iteratorClass('filter', 'function, iterable, /', (rt, [test, iterable]) => {
  const iterator = iterate(rt, iterable);
  const live: (Value | undefined)[] = [iterator, test, undefined];
  return new CountingIterator('filter', live, function* () {
    for (;;) {
      if (rt.shouldPause()) yield rt.pause();
      const item = (live[2] = yield* settle(iterator.next(rt)));
      if (item === undefined) return undefined;
      if (yield* settle(truth(rt, test === null ? item : yield* rt.invoke(test, [item])))) return item;
    }
  });
});

const enumerate = iteratorClass('enumerate', 'iterable, start?', (rt, [iterable, start = 0]) =>
  andThen(requireIndex(rt, start), (first) => {
    const iterator = iterate(rt, iterable);
    return new CountingIterator('enumerate', [iterator], (_rt, position) =>
      andThen(iterator.next(rt), (item) =>
        item === undefined ? item : new PyTuple([add(first, position), item]),
      ),
    );
  }),
);

const reversed = iteratorClass('reversed', 'sequence, /', (rt, [sequence]) => {
  if (sequence instanceof PyRange) {
    const { start, step, count } = sequence;
    return new RangeIterator(sequence.at(subtract(count, 1)), subtract(start, step), negate(step));
  }
  if (sequence instanceof PyDict) return new DictView(sequence, 'keys').reversed();
  if (sequence instanceof DictView) return sequence.reversed();
  const last = Number(length(sequence)) - 1;
  return new CountingIterator('reversed', [sequence], (_rt, position) =>
    position <= last && last - position < length(sequence)
      ? getItem(rt, sequence, last - position)
      : undefined,
  );
});

export const iterationBuiltins = [
  zip,
  map,
  filter,
  enumerate,
  reversed,
  native('iter', 'iterable, sentinel!, /', (rt, [iterable]) => iterate(rt, iterable)),
  native('next', 'iterator, default?, /', (rt, [iterator, fallback]) => {
    if (!(iterator instanceof PyObject && iterator.next)) {
      throw new PyError('TypeError', `next() needs an iterator, not ${typeName(iterator)}.`);
    }
    return andThen(iterator.next(rt), (item) => {
      if (item === undefined && fallback === undefined) throw stopIteration();
      return item === undefined ? fallback : item;
    });
  }),
];
