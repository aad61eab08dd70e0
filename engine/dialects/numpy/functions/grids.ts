import { full, iota } from '../../../ops/creation';
import { concatenate, expand, reshapeView } from '../../../ops/movement';
import { PyError, Unsupported } from '../../../python/errors';
import { native } from '../../../python/native';
import type { Runtime, Value } from '../../../python/object';
import { collect } from '../../../python/protocols';
import { settle, type Task } from '../../../python/task';
import { PyFloat, PyTuple } from '../../../python/values';
import { dtypes, isInteger } from '../../../tensor/dtype';
import { type Shape, upTo } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';
import { executorOf } from '../../dialect';
import { flag, integer, shapeArgument } from '../arguments';
import { asArray, asArrays } from '../conversion';
import { optionalDType, parseDType } from '../dtype-objects';
import { pack } from '../elements';
import { inferDType } from '../nested';
import { NdArray } from '../objects';
import { applyUfunc } from '../ufunc';
import type { FunctionTable } from './define';
import { ravelArray } from './reshaping';

// Evenly spaced points, and coordinate grids.

function* endPoint(rt: Runtime, value: Value): Task<number> {
  const dtype = inferDType({ shape: [], leaves: [value] });
  const isDouble = dtype && (dtype === dtypes.float64 || isInteger(dtype));
  if (!isDouble || value instanceof NdArray)
    throw new Unsupported('linspace() of anything but integers and doubles');
  return (yield* settle(pack(rt, value, dtypes.float64))) as number;
}

const linspace = native(
  'linspace',
  'start, stop, num?, endpoint?, retstep!, dtype?, axis!, *, device!',
  function* (rt, [first, last, num = 50, endpoint, , wanted]) {
    const executor = executorOf(rt);
    const count = yield* integer(rt, num);
    if (count < 0) throw new PyError('ValueError', `linspace() cannot make ${count} points.`);
    const [start, stop] = [yield* endPoint(rt, first), yield* endPoint(rt, last)];
    const closed = yield* flag(rt, endpoint, true);
    const step = (stop - start) / Math.max(1, closed ? count - 1 : count);
    const points = NdArray.owning(yield* iota(executor, count, dtypes.float64));
    yield* applyUfunc(rt, 'multiply', [points, new PyFloat(step)], points);
    yield* applyUfunc(rt, 'add', [points, new PyFloat(start)], points);
    if (closed && count > 1) yield* settle(points.setItem(rt, -1, new PyFloat(stop)));
    const dtype = optionalDType(wanted) ?? dtypes.float64;
    return yield* asArray(rt, isInteger(dtype) ? yield* applyUfunc(rt, 'floor', [points]) : points, dtype);
  },
);

/** A contiguous vector, laid along one of `rank` axes. */
function along(rt: Runtime, vector: Tensor, axis: number, rank: number): Tensor {
  return reshapeView(executorOf(rt), vector, upTo(rank).fill(1).with(axis, vector.size))!;
}

const indices = native('indices', 'dimensions, dtype?, sparse?', function* (rt, [lengths, wanted, sparse]) {
  const executor = executorOf(rt);
  const shape = yield* shapeArgument(rt, new PyTuple(yield* collect(rt, lengths)));
  const dtype = wanted === undefined ? dtypes.int64 : parseDType(wanted);
  const rulers = [];
  for (const [axis, length] of shape.entries()) {
    rulers.push(along(rt, yield* iota(executor, length, dtype), axis, shape.length));
  }
  if (yield* flag(rt, sparse)) return new PyTuple(rulers.map(NdArray.owning));
  if (shape.length === 0) return NdArray.owning(executor.heap.allocate(dtype, [0]));
  const planes = rulers.map((ruler) => expand(executor, ruler, [1, ...shape]));
  return NdArray.owning(yield* concatenate(executor, planes, 0));
});

const meshgrid = native(
  'meshgrid',
  '*xi, copy!, sparse?, indexing?',
  function* (rt, [given, , sparse, indexing = 'xy']) {
    if (indexing !== 'xy' && indexing !== 'ij')
      throw new PyError('ValueError', "indexing must be 'xy' or 'ij'.");
    const arrays = yield* asArrays(rt, (given as PyTuple).items);
    const rank = arrays.length;
    // As in a plot, the first vector runs across and the second down.
    const axisOf = (position: number): number =>
      indexing === 'xy' && rank > 1 && position < 2 ? 1 - position : position;
    const whole: Shape = upTo(rank).map((axis) => arrays[axisOf(axis)].tensor.size);
    const isSparse = yield* flag(rt, sparse);
    const grids = [];
    for (const [position, array] of arrays.entries()) {
      const ruler = along(rt, (yield* ravelArray(rt, array)).tensor, axisOf(position), rank);
      grids.push(NdArray.owning(yield* full(executorOf(rt), ruler, isSparse ? ruler.shape : whole)));
    }
    return new PyTuple(grids);
  },
);

export const grids: FunctionTable = { functions: [linspace, indices, meshgrid] };
