import type { Reduction } from '../backends/backend';
import type { Executor } from '../plan/executor';
import type { Task } from '../python/task';
import { type DType, dtypes } from '../tensor/dtype';
import { type ArithmeticOp, type ComparisonOp, resultDType, type UnaryOp } from '../tensor/element-ops';
import type { AxisOrder } from '../tensor/layout';
import { broadcastShapes } from '../tensor/shape';
import type { Tensor } from '../tensor/tensor';

function broadcast(inputs: readonly Tensor[]): Tensor[] {
  const shape = broadcastShapes(inputs.map((input) => input.shape))!;
  return inputs.map((input) => input.broadcastTo(shape));
}

/** The tensor itself if it already has that dtype. */
export function* cast(executor: Executor, source: Tensor, dtype: DType, order?: AxisOrder): Task<Tensor> {
  if (source.dtype === dtype) return source;
  return yield* executor.run({
    op: 'cast',
    primitive: { kind: 'map', op: 'cast', inputs: [source], dtype, order },
  });
}

/** The inputs share a dtype and broadcast together. */
export function elementwise(
  executor: Executor,
  op: ArithmeticOp | ComparisonOp | UnaryOp,
  inputs: readonly Tensor[],
  order?: AxisOrder,
): Task<Tensor> {
  const dtype = resultDType(op, inputs[0].dtype);
  return executor.run({ op, primitive: { kind: 'map', op, inputs: broadcast(inputs), dtype, order } });
}

export function updateInPlace(
  executor: Executor,
  op: ArithmeticOp,
  into: Tensor,
  operand: Tensor,
): Task<Tensor> {
  const inputs = [into, operand.broadcastTo(into.shape)];
  return executor.run({ op, primitive: { kind: 'map', op, inputs, dtype: into.dtype, into } });
}

export function where(
  executor: Executor,
  [condition, ifTrue, ifFalse]: readonly Tensor[],
  order?: AxisOrder,
): Task<Tensor> {
  const inputs = broadcast([condition, ifTrue, ifFalse]);
  return executor.run({
    op: 'where',
    primitive: { kind: 'map', op: 'where', inputs, dtype: ifTrue.dtype, order },
  });
}

/** The coordinates of the nonzero entries, as one int32 row per axis. */
export function* nonzero(executor: Executor, source: Tensor): Task<Tensor> {
  const mask = yield* cast(executor, source, dtypes.bool);
  return yield* executor.run({ op: 'nonzero', primitive: { kind: 'compact', mask } });
}

export function reduce(
  executor: Executor,
  op: Reduction,
  input: Tensor,
  axes: readonly number[],
): Task<Tensor> {
  return executor.run({ op, primitive: { kind: 'reduce', op, input, axes } });
}
