import { cast } from '../../ops/elementwise';
import { copy } from '../../ops/movement';
import type { Runtime } from '../../python/object';
import type { Task } from '../../python/task';
import { isDense, type Layout } from '../../tensor/layout';
import { executorOf } from '../dialect';
import { copyOrder, isFortran, type Order } from './memory-order';
import { NdArray } from './objects';

export function* copyArray(
  rt: Runtime,
  { tensor }: NdArray,
  order: Order,
  dtype = tensor.dtype,
): Task<NdArray> {
  const executor = executorOf(rt);
  const axes = copyOrder(order, tensor.layout);
  return NdArray.owning(
    yield* dtype === tensor.dtype ? copy(executor, tensor, axes) : cast(executor, tensor, dtype, axes),
  );
}

export function hasOrder(layout: Layout, order: Order): boolean {
  if (order === 'C') return isDense(layout);
  return order !== 'F' || isFortran(layout);
}
