import { resolveSlice } from '../../../indexing/bounds';
import { concatenate, insertAxes, narrow, unstack } from '../../../ops/movement';
import { PyError } from '../../../python/errors';
import { native, type NativeFunction } from '../../../python/native';
import type { Runtime, Value } from '../../../python/object';
import { collect } from '../../../python/protocols';
import type { Task } from '../../../python/task';
import { PyList, PySlice, PyTuple, typeName } from '../../../python/values';
import { formatShape, sameShape, upTo } from '../../../tensor/shape';
import { executorOf } from '../../dialect';
import { axisArgument, integer, isIterable, normaliseAxis, requireRank } from '../arguments';
import { asArrays } from '../conversion';
import { concatenationOrder } from '../memory-order';
import { arrayOrScalar, NdArray } from '../objects';
import { promote } from '../promotion';
import { asTensors } from '../ufunc';
import { arrayFunction, type FunctionTable } from './define';
import { atLeast, ravelArray, reshapeArray } from './reshaping';

// Joining arrays, and splitting them into views.

function* parts(rt: Runtime, value: Value): Task<NdArray[]> {
  if (!isIterable(value))
    throw new PyError('TypeError', `Give the arrays as a list or tuple, not a ${typeName(value)}.`);
  const arrays = yield* asArrays(rt, yield* collect(rt, value));
  if (arrays.length === 0) throw new PyError('ValueError', 'There must be at least one array to join.');
  return arrays;
}

function mismatch(a: NdArray, b: NdArray, rule: string): PyError {
  return new PyError(
    'ValueError',
    `Shapes ${formatShape(a.shape)} and ${formatShape(b.shape)} cannot be joined: ${rule}.`,
  );
}

function* join(rt: Runtime, arrays: NdArray[], axis: number): Task<NdArray> {
  const [first] = arrays;
  const odd = arrays.find(
    ({ shape }) =>
      shape.length !== first.shape.length || !sameShape(shape.with(axis, 0), first.shape.with(axis, 0)),
  );
  if (odd) throw mismatch(first, odd, `they may differ only along axis ${axis}`);
  const tensors = yield* asTensors(rt, arrays, promote(arrays.map(({ dtype }) => dtype)));
  const order = concatenationOrder(arrays.map(({ tensor }) => tensor.layout));
  return NdArray.owning(yield* concatenate(executorOf(rt), tensors, axis, order));
}

/** Joins arrays after raising each to some rank. `axis` may depend on the first one's rank. */
function stacking(
  name: string,
  raise: (rt: Runtime, array: NdArray) => Task<NdArray>,
  axis: (rank: number) => number,
): NativeFunction {
  return native(name, 'tup, *, dtype!, casting!', function* (rt, [values]) {
    const arrays = [];
    for (const array of yield* parts(rt, values)) arrays.push(yield* raise(rt, array));
    return yield* join(rt, arrays, axis(arrays[0].shape.length));
  });
}

function* asColumn(rt: Runtime, array: NdArray): Task<NdArray> {
  return array.shape.length < 2 ? yield* reshapeArray(rt, array, [array.tensor.size, 1]) : array;
}

/** A view takes far more memory than the usual item of a list. */
const MAX_VIEWS = 2 ** 20;

function checkViewCount(count: number): void {
  if (count > MAX_VIEWS)
    throw new PyError('MemoryError', `This would make ${count} views, and the limit is ${MAX_VIEWS}.`);
}

function* splitPoints(rt: Runtime, sections: Value, length: number, evenly: boolean): Task<Value[]> {
  if (isIterable(sections)) return [0, ...(yield* collect(rt, sections)), length];
  const count = yield* integer(rt, sections);
  if (count <= 0) {
    throw new PyError(
      evenly && count === 0 ? 'ZeroDivisionError' : 'ValueError',
      `Cannot split into ${count} parts.`,
    );
  }
  if (evenly && length % count !== 0) {
    throw new PyError(
      'ValueError',
      `Length ${length} does not split into ${count} equal parts. array_split allows unequal ones.`,
    );
  }
  checkViewCount(count);
  return upTo(count + 1).map((part) => part * Math.floor(length / count) + Math.min(part, length % count));
}

function* split(rt: Runtime, array: NdArray, sections: Value, given: number, evenly: boolean): Task<PyList> {
  const axis = normaliseAxis(given, array.shape.length, 'IndexError');
  const points = yield* splitPoints(rt, sections, array.shape[axis], evenly);
  checkViewCount(points.length - 1);
  const views = [];
  for (const [position, stop] of points.slice(1).entries()) {
    const { start, length } = yield* resolveSlice(
      rt,
      new PySlice(points[position], stop, null),
      array.shape[axis],
    );
    views.push(array.view(narrow(executorOf(rt), array.tensor, axis, start, length)));
  }
  return new PyList(views);
}

function splitAlong(name: string, leastRank: number, axis: number): NativeFunction {
  return arrayFunction(name, 'ary, indices_or_sections', (rt, array, [sections]) => {
    requireRank(array, leastRank, name);
    return split(rt, array, sections, Math.min(axis, array.shape.length - 1), true);
  });
}

export const joining: FunctionTable = {
  functions: [
    native('concatenate', 'arrays, /, axis?, out!, *, dtype!, casting!', function* (rt, [values, axis = 0]) {
      const arrays = yield* parts(rt, values);
      if (axis === null) {
        for (const [position, array] of arrays.entries()) arrays[position] = yield* ravelArray(rt, array);
      }
      requireRank(arrays[0], 1, 'concatenate');
      return yield* join(rt, arrays, yield* axisArgument(rt, axis ?? 0, arrays[0].shape.length));
    }),
    native('stack', 'arrays, axis?, out!, *, dtype!, casting!', function* (rt, [values, given = 0]) {
      const arrays = yield* parts(rt, values);
      const odd = arrays.find(({ shape }) => !sameShape(shape, arrays[0].shape));
      if (odd) throw mismatch(arrays[0], odd, 'stack needs them equal');
      const axis = yield* axisArgument(rt, given, arrays[0].shape.length + 1);
      return yield* join(
        rt,
        arrays.map((array) => array.view(insertAxes(executorOf(rt), array.tensor, [axis]))),
        axis,
      );
    }),
    ...['split', 'array_split'].map((name) =>
      arrayFunction(name, 'ary, indices_or_sections, axis?', function* (rt, array, [sections, axis = 0]) {
        return yield* split(rt, array, sections, yield* integer(rt, axis), name === 'split');
      }),
    ),
    stacking(
      'hstack',
      (rt, array) => atLeast(rt, array, 1),
      (rank) => Math.min(rank - 1, 1),
    ),
    stacking(
      'vstack',
      (rt, array) => atLeast(rt, array, 2),
      () => 0,
    ),
    stacking(
      'dstack',
      (rt, array) => atLeast(rt, array, 3),
      () => 2,
    ),
    stacking('column_stack', asColumn, () => 1),
    splitAlong('hsplit', 1, 1),
    splitAlong('vsplit', 2, 0),
    splitAlong('dsplit', 3, 2),
    arrayFunction('unstack', 'x, /, *, axis?', function* (rt, array, [given = 0]) {
      requireRank(array, 1, 'unstack');
      const axis = yield* axisArgument(rt, given, array.shape.length);
      checkViewCount(array.shape[axis]);
      const items = [];
      for (const part of unstack(executorOf(rt), array.tensor, axis)) {
        items.push(yield* arrayOrScalar(array.view(part)));
      }
      return new PyTuple(items);
    }),
  ],
};
