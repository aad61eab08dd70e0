import type { Reduction } from '../../../backends/backend';
import { scalarTensor } from '../../../ops/creation';
import { reduce } from '../../../ops/elementwise';
import { copy, reshapeView } from '../../../ops/movement';
import { PyError } from '../../../python/errors';
import type { NativeFunction } from '../../../python/native';
import type { Runtime, Value } from '../../../python/object';
import type { Task } from '../../../python/task';
import { type DType, dtypes } from '../../../tensor/dtype';
import { upTo } from '../../../tensor/shape';
import { executorOf } from '../../dialect';
import { flag, integer, isAbsent, reducedAxes } from '../arguments';
import { asArray, asTensor } from '../conversion';
import { optionalDType } from '../dtype-objects';
import { iterationOrder } from '../memory-order';
import { arrayOrScalar, NdArray } from '../objects';
import { arrayFunction, type FunctionTable } from './define';

function* reduceArray(
  rt: Runtime,
  op: Reduction,
  array: NdArray,
  dtype: DType,
  axis: Value | undefined,
  keepdims: Value | undefined,
): Task<Value> {
  const executor = executorOf(rt);
  const axes = (yield* reducedAxes(rt, axis, array.shape.length)).sort((a, b) => a - b);
  if (op !== 'sum' && op !== 'prod' && axes.some((reduced) => array.shape[reduced] === 0)) {
    throw new PyError('ValueError', `There are no elements to take the ${op} of.`);
  }
  const countsMask =
    op === 'sum' &&
    array.dtype === dtypes.bool &&
    dtype === dtypes.int64 &&
    axes.length === array.shape.length &&
    array.tensor.size < 2 ** 31;
  const reduced = countsMask
    ? scalarTensor(executor, dtype, yield* executor.count(array.tensor))
    : yield* reduce(executor, op, yield* asTensor(rt, array, dtype), axes);
  const keeps = yield* flag(rt, keepdims);
  const kept = upTo(array.shape.length).filter((i) => keeps || !axes.includes(i));
  const shape = kept.map((i) => (axes.includes(i) ? 1 : array.shape[i]));
  // A position comes out row-major, and a value in the order of the input.
  const inputOrder = op.startsWith('arg') ? kept : iterationOrder([array.tensor.layout]);
  const order = inputOrder.filter((i) => kept.includes(i)).map((i) => kept.indexOf(i));
  return yield* arrayOrScalar(
    NdArray.owning(yield* copy(executor, reshapeView(executor, reduced, shape)!, order)),
  );
}

function accumulator(dtype: DType): DType {
  if (dtype.kind === 'uint') return dtypes.uint64;
  return dtype.kind === 'int' || dtype.kind === 'bool' ? dtypes.int64 : dtype;
}

function total(op: 'sum' | 'prod'): NativeFunction {
  return arrayFunction(
    op,
    'a, axis?, dtype?, out!, keepdims?, initial!, where!',
    (rt, array, [axis, dtype, , keepdims]) =>
      reduceArray(rt, op, array, optionalDType(dtype) ?? accumulator(array.dtype), axis, keepdims),
  );
}

function extreme(op: 'min' | 'max'): NativeFunction {
  return arrayFunction(op, 'a, axis?, out!, keepdims?, initial!, where!', (rt, array, [axis, , keepdims]) =>
    reduceArray(rt, op, array, array.dtype, axis, keepdims),
  );
}

function position(op: 'argmin' | 'argmax'): NativeFunction {
  return arrayFunction(op, 'a, axis?, out!, *, keepdims?', function* (rt, array, [axis, , keepdims]) {
    return yield* reduceArray(
      rt,
      op,
      array,
      array.dtype,
      isAbsent(axis) ? axis : yield* integer(rt, axis),
      keepdims,
    );
  });
}

function logical(name: string, op: 'sum' | 'prod'): NativeFunction {
  return arrayFunction(name, 'a, axis?, out!, keepdims?, *, where!', (rt, array, [axis, , keepdims]) =>
    reduceArray(rt, op, array, dtypes.bool, axis, keepdims),
  );
}

export const reductions: FunctionTable = {
  functions: [
    arrayFunction('count_nonzero', 'a, axis?, *, keepdims?', function* (rt, array, [axis, keepdims]) {
      return yield* reduceArray(
        rt,
        'sum',
        yield* asArray(rt, array, dtypes.bool),
        dtypes.int64,
        axis,
        keepdims,
      );
    }),
  ],
  both: [
    total('sum'),
    total('prod'),
    extreme('min'),
    extreme('max'),
    position('argmin'),
    position('argmax'),
    logical('any', 'sum'),
    logical('all', 'prod'),
  ],
};
