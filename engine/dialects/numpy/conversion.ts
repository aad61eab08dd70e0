import { scalarTensor } from '../../ops/creation';
import { cast } from '../../ops/elementwise';
import { Unsupported } from '../../python/errors';
import type { Runtime, Value } from '../../python/object';
import type { Task } from '../../python/task';
import { castElement } from '../../tensor/cast';
import type { DType } from '../../tensor/dtype';
import type { Tensor } from '../../tensor/tensor';
import { executorOf } from '../dialect';
import { copyOrder } from './memory-order';
import { flatten, inferDType, materialise } from './nested';
import { arrayOrScalar, NdArray, NumpyScalar } from './objects';

/** `np.asarray`: the value itself if it is already an array of that dtype. */
export function* asArray(rt: Runtime, value: Value, dtype?: DType): Task<NdArray> {
  const executor = executorOf(rt);
  if (value instanceof NdArray) {
    if (!dtype || dtype === value.dtype) return value;
    return NdArray.owning(yield* cast(executor, value.tensor, dtype, copyOrder('K', value.tensor.layout)));
  }
  if (value instanceof NumpyScalar) {
    dtype ??= value.dtype;
    return NdArray.owning(scalarTensor(executor, dtype, castElement(value.element, value.dtype, dtype)));
  }
  const nested = yield* flatten(rt, value);
  dtype ??= inferDType(nested);
  if (!dtype)
    throw new Unsupported('arrays of strings or Python objects, such as None or integers past 64 bits');
  return NdArray.owning(yield* materialise(rt, nested, dtype));
}

export function* asTensor(rt: Runtime, value: Value, dtype?: DType): Task<Tensor> {
  return (yield* asArray(rt, value, dtype)).tensor;
}

export function* asArrays(rt: Runtime, values: readonly Value[]): Task<NdArray[]> {
  const arrays = [];
  for (const value of values) arrays.push(yield* asArray(rt, value));
  return arrays;
}

/** `np.int8(value)` */
export function* constructScalar(rt: Runtime, dtype: DType, value: Value = 0): Task<Value> {
  return yield* arrayOrScalar(yield* asArray(rt, value, dtype));
}
