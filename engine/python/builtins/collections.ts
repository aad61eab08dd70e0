import { DictView, PyDict } from '../dict';
import { PyError } from '../errors';
import { checkItemCount } from '../limits';
import { type Arguments, method, native } from '../native';
import type { Int, Runtime, Value } from '../object';
import { equal } from '../operators';
import { collect, repr, requireIndex, scan } from '../protocols';
import { PyRange, PySlice } from '../range';
import { REAL_ATTRIBUTES } from '../real-names';
import { PyList, type PySequence, PyTuple } from '../sequence';
import { andThen, settle, type Task } from '../task';
import { dictType, listType, rangeType, sliceType, tupleType } from '../types';
import { sorted } from './aggregates';

function* indexOf(rt: Runtime, self: PySequence, [wanted, start = 0, stop = null]: Arguments): Task<number> {
  const range = yield* new PySlice(start, stop, null).positions(rt, self.length());
  for (let i = Number(range.start); i < range.stop && i < self.length(); i++) {
    if (rt.shouldPause()) yield rt.pause();
    if (yield* settle(equal(rt, self.items[i], wanted))) return i;
  }
  throw new PyError('ValueError', `${yield* settle(repr(rt, wanted))} is not in this ${self.type.name}.`);
}

const sequenceMethods = [
  method('index', 'value, start?, stop?, /', indexOf),
  method('count', 'value, /', function* (rt, self: PySequence, [wanted]) {
    let count = 0;
    yield* scan(rt, self, (item) => andThen(equal(rt, item, wanted), (same) => void (count += Number(same))));
    return count;
  }),
];

/** A method that changes its object and returns `None`. */
function command<Self extends Value>(
  name: string,
  signature: string,
  body: (rt: Runtime, self: Self, args: Arguments) => unknown,
): ReturnType<typeof method> {
  return method(name, signature, (rt, self: Self, args) => andThen(body(rt, self, args), () => null));
}

tupleType.define({
  construct: native('tuple', 'iterable?, /', function* (rt, [iterable = new PyTuple([])]) {
    return iterable instanceof PyTuple ? iterable : new PyTuple(yield* collect(rt, iterable));
  }),
  methods: sequenceMethods,
});

listType.define({
  construct: native('list', 'iterable?, /', function* (rt, [iterable]) {
    return new PyList(iterable === undefined ? [] : yield* collect(rt, iterable));
  }),
  methods: [
    ...sequenceMethods,
    method('copy', '', (_rt, self: PyList) => new PyList([...self.items])),
    command('append', 'item, /', (rt, self: PyList, [item]) => self.append(rt, item)),
    command('extend', 'iterable, /', (rt, self: PyList, [iterable]) => self.extend(rt, iterable)),
    command('clear', '', (rt, self: PyList) => self.replace(rt, [])),
    command('reverse', '', (rt, self: PyList) => self.edit(rt).reverse()),
    command('insert', 'index, item, /', function* (rt, self: PyList, [index, item]) {
      checkItemCount(self.length() + 1);
      self.edit(rt).splice(Number(yield* settle(requireIndex(rt, index))), 0, item);
    }),
    command('remove', 'value, /', function* (rt, self: PyList, args) {
      yield* settle(self.deleteItem(rt, yield* indexOf(rt, self, args)));
    }),
    command('sort', '*, key?, reverse?', function* (rt, self: PyList, [key, reverse]) {
      self.replace(rt, yield* sorted(rt, yield* collect(rt, self), key, reverse));
    }),
    method('pop', 'index?, /', (rt, self: PyList, [index = -1]) =>
      andThen(requireIndex(rt, index), (written) =>
        andThen(self.position(rt, written), (position) => self.edit(rt).splice(position, 1)[0]),
      ),
    ),
  ],
});

function* update(rt: Runtime, dict: PyDict, [source, keywords]: Arguments): Task<PyDict> {
  if (source !== undefined) yield* dict.update(rt, source);
  yield* dict.update(rt, keywords);
  return dict;
}

function* take(rt: Runtime, dict: PyDict, key: Value): Task<Value> {
  const value = yield* settle(dict.getItem(rt, key));
  yield* settle(dict.deleteItem(rt, key));
  return value;
}

dictType.define({
  realNames: REAL_ATTRIBUTES.dict,
  construct: native('dict', 'source?, /, **entries', (rt, args) => update(rt, new PyDict(), args)),
  methods: [
    ...(['keys', 'values', 'items'] as const).map((part) =>
      method(part, '', (_rt, self: PyDict) => new DictView(self, part)),
    ),
    method('copy', '', (_rt, self: PyDict) => new PyDict(self.entries())),
    command('clear', '', (rt, self: PyDict) => self.clear(rt)),
    command('update', 'source?, /, **entries', update),
    method('get', 'key, default?, /', (rt, self: PyDict, [key, fallback = null]) =>
      self.contains(rt, key) ? self.getItem(rt, key) : fallback,
    ),
    method('setdefault', 'key, default?, /', (rt, self: PyDict, [key, fallback = null]) => {
      if (!self.contains(rt, key)) self.setItem(rt, key, fallback);
      return self.getItem(rt, key);
    }),
    method('pop', 'key, default?, /', (rt, self: PyDict, [key, fallback]) =>
      fallback === undefined || self.contains(rt, key) ? take(rt, self, key) : fallback,
    ),
    method('popitem', '', function* (rt, self: PyDict) {
      const [key] = self.entries().at(-1) ?? [];
      if (key === undefined) throw new PyError('KeyError', 'This dict is empty.');
      return new PyTuple([key, yield* take(rt, self, key)]);
    }),
  ],
});

const bounds = {
  start: (_rt: Runtime, self: PySlice | PyRange) => self.start,
  stop: (_rt: Runtime, self: PySlice | PyRange) => self.stop,
  step: (_rt: Runtime, self: PySlice | PyRange) => self.step,
};

sliceType.define({
  construct: native('slice', 'a, b?, c?, /', (_rt, [a, b, step = null]) =>
    b === undefined ? new PySlice(null, a, null) : new PySlice(a, b, step),
  ),
  properties: bounds,
  methods: [
    method('indices', 'length, /', function* (rt, self: PySlice, [given]) {
      const length = yield* settle(requireIndex(rt, given));
      if (length < 0) throw new PyError('ValueError', 'A length cannot be negative.');
      const { start, stop, step } = yield* self.positions(rt, length);
      return new PyTuple([start, stop, step]);
    }),
  ],
});

rangeType.define({
  realNames: ['count', 'index'],
  construct: native('range', 'a, b?, c?, /', function* (rt, args) {
    const parts: Int[] = [];
    for (const part of args) parts.push(yield* settle(requireIndex(rt, part)));
    const [start, stop, step = 1] = parts.length === 1 ? [0, ...parts] : parts;
    if (step === 0) throw new PyError('ValueError', 'The step of a range cannot be zero.');
    return new PyRange(start, stop, step);
  }),
  properties: bounds,
});
