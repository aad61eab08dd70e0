import { copy, expand, insertAxes, permute, reshapeView, reverseAxes, squeeze } from '../../../ops/movement';
import { PyError } from '../../../python/errors';
import { native, type NativeFunction } from '../../../python/native';
import type { Runtime, Value } from '../../../python/object';
import type { Task } from '../../../python/task';
import { PyTuple } from '../../../python/values';
import { isDense } from '../../../tensor/layout';
import { broadcastsTo, formatShape, sameShape, type Shape, sizeOf, upTo } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';
import { executorOf } from '../../dialect';
import { checkRank, distinctAxes, flag, integers, isAbsent, reducedAxes, shapeArgument } from '../arguments';
import { asArrays } from '../conversion';
import { byStride, copyOrder, isFortran, iterationOrder, type Order, parseOrder } from '../memory-order';
import { NdArray } from '../objects';
import { commonShape } from '../ufunc';
import { arrayFunction, type FunctionTable } from './define';

/** Fills in the one negative length. */
function completeShape(wanted: Shape, { shape, tensor }: NdArray): Shape {
  checkRank(wanted.length);
  const known = wanted.filter((length) => length >= 0);
  if (wanted.length - known.length > 1) throw new PyError('ValueError', 'Only one length can be left as -1.');
  const complete = wanted.map((length) => (length < 0 ? tensor.size / sizeOf(known) : length));
  if (complete.every(Number.isInteger) && sizeOf(complete) === tensor.size) return complete;
  throw new PyError(
    'ValueError',
    `Shape ${formatShape(shape)} holds ${tensor.size} elements, which do not fill shape ${formatShape(wanted)}` +
      (known.length === wanted.length ? `: that needs ${sizeOf(known)}.` : '.'),
  );
}

export function* reshapeArray(
  rt: Runtime,
  array: NdArray,
  wanted: Shape,
  order: Order = 'C',
  copies?: boolean,
): Task<NdArray> {
  const executor = executorOf(rt);
  const shape = completeShape(wanted, array);
  const { layout } = array.tensor;
  const byColumn = order === 'F' || (order === 'A' && isFortran(layout) && !isDense(layout));
  // Column-major order is row-major order with all axes reversed.
  const turn = (tensor: Tensor): Tensor => (byColumn ? reverseAxes(executor, tensor) : tensor);
  const target = byColumn ? shape.toReversed() : shape;
  const view = copies ? undefined : reshapeView(executor, turn(array.tensor), target);
  if (view) return array.view(turn(view));
  if (copies === false)
    throw new PyError('ValueError', 'This reshape needs a copy, but copy=False forbids one.');
  const owner = NdArray.owning(turn(yield* copy(executor, turn(array.tensor))));
  return owner.view(turn(reshapeView(executor, turn(owner.tensor), target)!));
}

function* reshapeWith(rt: Runtime, array: NdArray, shape: Value, order: Value, copies: Value): Task<NdArray> {
  const wanted = shape === null ? array.shape : yield* integers(rt, shape);
  const always = isAbsent(copies) ? undefined : yield* flag(rt, copies);
  return yield* reshapeArray(rt, array, wanted, parseOrder(order, 'C', 'CFA'), always);
}

/** Unlike `reshape(-1)`, it is a view only of contiguous elements. */
export function* ravelArray(rt: Runtime, array: NdArray, order: Order = 'C', copies = false): Task<NdArray> {
  const executor = executorOf(rt);
  const { layout, size } = array.tensor;
  const inMemory = order === 'K' && !isDense(layout) && !isFortran(layout);
  const axes = inMemory ? byStride(layout.strides) : copyOrder(order, layout);
  if (!copies && isDense(layout, axes)) {
    return array.view(array.tensor.withLayout({ shape: [size], strides: [1], offset: layout.offset }));
  }
  const ordered = permute(executor, array.tensor, inMemory ? iterationOrder([layout]) : axes);
  return NdArray.owning(reshapeView(executor, yield* copy(executor, ordered), [size])!);
}

function* withNewAxes(rt: Runtime, array: NdArray, given: readonly number[]): Task<NdArray> {
  const rank = array.shape.length + given.length;
  const axes = distinctAxes(given, rank);
  const lengths = [...array.shape];
  return yield* reshapeArray(
    rt,
    array,
    upTo(rank).map((axis) => (axes.includes(axis) ? 1 : lengths.shift()!)),
  );
}

/** `NEW_AXES[least][rank]` are the axes that an array gains on its way to `least` of them. */
const NEW_AXES = { 1: [[0]], 2: [[0, 1], [0]], 3: [[0, 1, 2], [0, 2], [2]] };

export function* atLeast(rt: Runtime, array: NdArray, least: 1 | 2 | 3): Task<NdArray> {
  const axes = NEW_AXES[least].at(array.shape.length);
  if (!axes) return array;
  if (array.shape.length === 0) return yield* withNewAxes(rt, array, axes);
  return array.view(insertAxes(executorOf(rt), array.tensor, axes));
}

function atLeastFunction(least: 1 | 2 | 3): NativeFunction {
  return native(`atleast_${least}d`, '*arys', function* (rt, [values]) {
    const results = [];
    for (const array of yield* asArrays(rt, (values as PyTuple).items))
      results.push(yield* atLeast(rt, array, least));
    return results.length === 1 ? results[0] : new PyTuple(results);
  });
}

export const reshaping: FunctionTable = {
  functions: [
    arrayFunction('reshape', 'a, /, shape, order?, *, copy?', (rt, array, [shape, order, copies]) =>
      reshapeWith(rt, array, shape, order, copies),
    ),
    arrayFunction('expand_dims', 'a, axis', function* (rt, array, [axis]) {
      return yield* withNewAxes(rt, array, yield* integers(rt, axis));
    }),
    arrayFunction('broadcast_to', 'array, shape, subok!', function* (rt, array, [lengths]) {
      const shape = yield* shapeArgument(rt, lengths);
      if (broadcastsTo(array.shape, shape))
        return array.view(expand(executorOf(rt), array.tensor, shape), false);
      throw new PyError(
        'ValueError',
        `Shape ${formatShape(array.shape)} does not broadcast to ${formatShape(shape)}.`,
      );
    }),
    native('broadcast_shapes', '*args', function* (rt, [values]) {
      const shapes = [];
      for (const value of (values as PyTuple).items) shapes.push(yield* shapeArgument(rt, value));
      return new PyTuple([...commonShape(shapes)]);
    }),
    native('broadcast_arrays', '*args, subok!', function* (rt, [values]) {
      const arrays = yield* asArrays(rt, (values as PyTuple).items);
      const shape = commonShape(arrays.map((array) => array.shape));
      return new PyTuple(
        arrays.map((array) =>
          sameShape(array.shape, shape) ? array : array.view(expand(executorOf(rt), array.tensor, shape)),
        ),
      );
    }),
    ...([1, 2, 3] as const).map(atLeastFunction),
  ],
  methods: [
    arrayFunction('reshape', 'self, /, *shape, order?, copy?', (rt, array, [lengths, order, copies]) => {
      const { items } = lengths as PyTuple;
      if (items.length === 0) throw new PyError('TypeError', 'reshape() needs a shape.');
      return reshapeWith(rt, array, items.length === 1 ? items[0] : lengths, order, copies);
    }),
    arrayFunction('flatten', 'self, /, order?', (rt, array, [order]) =>
      ravelArray(rt, array, parseOrder(order, 'C'), true),
    ),
    arrayFunction('view', 'self, /, dtype!, type!', (_, array) => array.view(array.tensor)),
  ],
  both: [
    arrayFunction('ravel', 'a, order?', (rt, array, [order]) =>
      ravelArray(rt, array, parseOrder(order, 'C')),
    ),
    arrayFunction('squeeze', 'a, axis?', function* (rt, array, [axis]) {
      const { shape } = array;
      const axes = (yield* reducedAxes(rt, axis, shape.length)).filter(
        (i) => !isAbsent(axis) || shape[i] === 1,
      );
      const long = axes.find((i) => shape[i] !== 1);
      if (long !== undefined) {
        throw new PyError(
          'ValueError',
          `Axis ${long} has length ${shape[long]}, and only length 1 can be squeezed out.`,
        );
      }
      return axes.length === 0 ? array : array.view(squeeze(executorOf(rt), array.tensor, axes));
    }),
  ],
};
