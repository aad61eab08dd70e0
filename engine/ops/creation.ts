import type { Executor } from '../plan/executor';
import type { Task } from '../python/task';
import { arena } from '../tensor/arena';
import { type DType, dtypes } from '../tensor/dtype';
import type { Element } from '../tensor/element';
import type { AxisOrder } from '../tensor/layout';
import type { Shape } from '../tensor/shape';
import type { Tensor } from '../tensor/tensor';
import { cast } from './elementwise';
import { copy } from './movement';

export function scalarTensor(executor: Executor, dtype: DType, element: Element): Tensor {
  return executor.heap.fromElements(dtype, [], [element]);
}

/** `value` broadcasts to `shape`. */
export function full(executor: Executor, value: Tensor, shape: Shape, order?: AxisOrder): Task<Tensor> {
  return copy(executor, value.broadcastTo(shape), order);
}

/** `0, 1, ..., count - 1`, cast to `dtype`. */
export function* iota(executor: Executor, count: number, dtype: DType): Task<Tensor> {
  const counted = executor.heap.allocate(dtype.width < 8 ? dtypes.int32 : dtypes.int64, [count]);
  const words = counted.dtype.width / 4;
  const address = counted.storage.block.addressForWrite();
  const data = new Int32Array(arena.memory.buffer, address, count * words);
  if (words === 2) data.fill(0);
  for (let i = 0; i < count; i++) data[i * words] = i;
  return yield* cast(executor, counted, dtype);
}
