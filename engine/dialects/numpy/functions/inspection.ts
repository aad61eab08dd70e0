import { resolveInteger } from '../../../indexing/bounds';
import { sharesElements } from '../../../ops/overlap';
import { PyError } from '../../../python/errors';
import { isError } from '../../../python/exceptions';
import { checkItemCount } from '../../../python/limits';
import { native } from '../../../python/native';
import type { Runtime, Value } from '../../../python/object';
import type { Task } from '../../../python/task';
import { PyList, PyTuple } from '../../../python/values';
import { formatShape, sameShape, sizeOf, unravel, upTo } from '../../../tensor/shape';
import { executorOf } from '../../dialect';
import { axesArgument, flag, integers, isAbsent } from '../arguments';
import { asArrays, asTensor } from '../conversion';
import { toPython } from '../elements';
import { setWriteable } from '../flags';
import type { NdArray } from '../objects';
import { applyUfunc } from '../ufunc';
import { arrayFunction, type FunctionTable } from './define';

// Functions that give Python values.

function* toList(_: Runtime, { tensor, shape, dtype }: NdArray): Task<Value> {
  // An empty array still has its outer lists.
  shape.forEach((_, axis) => checkItemCount(sizeOf(shape.slice(0, axis + 1))));
  const elements = yield* tensor.elements();
  let next = 0;
  const build = (axis: number): Value =>
    axis === shape.length
      ? toPython(dtype, elements[next++])
      : new PyList(upTo(shape[axis]).map(() => build(axis + 1)));
  return build(0);
}

function* item(rt: Runtime, { tensor, shape, dtype }: NdArray, [args]: readonly Value[]): Task<Value> {
  const { items } = args as PyTuple;
  const given = yield* integers(rt, items.length === 1 && items[0] instanceof PyTuple ? items[0] : args);
  let coordinate: number[];
  if (given.length === shape.length && given.length !== 1) {
    coordinate = given.map((index, axis) => resolveInteger(index, axis, shape[axis]));
  } else if (given.length === 1 || (given.length === 0 && tensor.size === 1)) {
    coordinate = unravel(resolveInteger(given[0] ?? 0, 0, tensor.size), shape);
  } else {
    throw new PyError(
      'ValueError',
      `item() needs one element, or an index for each axis of shape ${formatShape(shape)}.`,
    );
  }
  yield* tensor.storage.block.toHost();
  return toPython(dtype, tensor.at(coordinate));
}

function* arrayEqual(rt: Runtime, args: readonly Value[]): Task<boolean> {
  let arrays: NdArray[];
  try {
    arrays = yield* asArrays(rt, args.slice(0, 2));
  } catch (error) {
    // Ragged lists equal nothing.
    if (isError(error, 'ValueError')) return false;
    throw error;
  }
  if (!sameShape(arrays[0].shape, arrays[1].shape)) return false;
  return (yield* executorOf(rt).count(yield* asTensor(rt, yield* applyUfunc(rt, 'notEqual', arrays)))) === 0;
}

export const inspection: FunctionTable = {
  functions: [
    arrayFunction('shape', 'a', (_, { shape }) => new PyTuple([...shape])),
    arrayFunction('ndim', 'a', (_, { shape }) => shape.length),
    arrayFunction('size', 'a, axis?', function* (rt, { shape }, [axis]) {
      return sizeOf(
        isAbsent(axis) ? shape : (yield* axesArgument(rt, axis, shape.length)).map((i) => shape[i]),
      );
    }),
    native('shares_memory', 'a, b, /, max_work!', function* (rt, [a, b]) {
      return sharesElements(yield* asTensor(rt, a), yield* asTensor(rt, b));
    }),
    native('may_share_memory', 'a, b, /, max_work!', function* (rt, [a, b]) {
      return (yield* asTensor(rt, a)).mayOverlap(yield* asTensor(rt, b));
    }),
    native('array_equal', 'a1, a2, equal_nan!', arrayEqual),
  ],
  methods: [
    arrayFunction('tolist', 'self, /', toList),
    arrayFunction('item', 'self, /, *args', item),
    arrayFunction('setflags', 'self, /, write?, align!, uic!', function* (rt, array, [write]) {
      if (!isAbsent(write)) setWriteable(rt, array, yield* flag(rt, write));
      return null;
    }),
  ],
};
