import type { Executor } from '../plan/executor';
import type { Task } from '../python/task';
import { affine, type IndexMap, reshapeMap } from '../tensor/index-map';
import { type AxisOrder, reshapeLayout } from '../tensor/layout';
import { sameShape, type Shape, upTo } from '../tensor/shape';
import type { Tensor } from '../tensor/tensor';

// Functions that only move elements. Each dialect checks its own arguments before it calls them.

/** Result axis `i` is source axis `axes[i]`. Axes that are left out must have length 1. */
export function permute(executor: Executor, source: Tensor, axes: readonly number[]): Tensor {
  return executor.view('permute', source, {
    shape: axes.map((axis) => source.shape[axis]),
    domain: source.shape,
    rules: upTo(source.rank).map((axis) => affine(axes.length, axes.indexOf(axis))),
  });
}

export function reverseAxes(executor: Executor, source: Tensor): Tensor {
  return permute(executor, source, upTo(source.rank).reverse());
}

export function flip(executor: Executor, source: Tensor, axes: readonly number[]): Tensor {
  const rules = source.shape.map((length, axis) =>
    axes.includes(axis) && length > 0 ? affine(source.rank, axis, length - 1, -1) : affine(source.rank, axis),
  );
  return executor.view('flip', source, { ...reshapeMap(source.shape), rules });
}

export function narrowMap(shape: Shape, axis: number, start: number, length: number): IndexMap {
  const { rules } = reshapeMap(shape);
  const shifted = affine(shape.length, axis, length > 0 ? start : 0);
  return { shape: shape.with(axis, length), domain: shape, rules: rules.with(axis, shifted) };
}

export function narrow(
  executor: Executor,
  source: Tensor,
  axis: number,
  start: number,
  length: number,
): Tensor {
  return executor.view('narrow', source, narrowMap(source.shape, axis, start, length));
}

/** Drops the given axes, which must have length 1. */
export function squeeze(executor: Executor, source: Tensor, axes: readonly number[]): Tensor {
  const kept = upTo(source.rank).filter((axis) => !axes.includes(axis));
  return permute(executor, source, kept);
}

export function expand(executor: Executor, source: Tensor, shape: Shape): Tensor {
  const lead = shape.length - source.rank;
  const rules = source.shape.map((length, axis) =>
    affine(shape.length, length === 1 ? undefined : lead + axis),
  );
  return executor.view('expand', source, { shape, domain: source.shape, rules });
}

export function copy(executor: Executor, source: Tensor, order?: AxisOrder): Task<Tensor> {
  return executor.run({
    op: 'copy',
    primitive: { kind: 'gather', source, map: reshapeMap(source.shape), order },
  });
}

/** `undefined` where the source's strides cannot give that shape. */
export function reshapeView(executor: Executor, source: Tensor, shape: Shape): Tensor | undefined {
  const possible = sameShape(shape, source.shape) || reshapeLayout(source.layout, shape);
  return possible ? executor.view('reshape', source, reshapeMap(shape)) : undefined;
}

/** A view where possible, otherwise a copy. */
export function* reshape(executor: Executor, source: Tensor, shape: Shape): Task<Tensor> {
  return reshapeView(executor, source, shape) ?? reshapeView(executor, yield* copy(executor, source), shape)!;
}

/** `value` has the target's dtype and broadcasts to the map's shape. */
export function assign(
  executor: Executor,
  target: Tensor,
  value: Tensor,
  map: IndexMap = reshapeMap(target.shape),
): Task<Tensor> {
  return executor.run({ op: 'assign', primitive: { kind: 'scatter', target, map, value, combine: 'set' } });
}

/** The parts share a dtype, and their lengths on every other axis. */
export function* concatenate(
  executor: Executor,
  parts: readonly Tensor[],
  axis: number,
  order?: AxisOrder,
): Task<Tensor> {
  const total = parts.reduce((sum, part) => sum + part.shape[axis], 0);
  const shape = parts[0].shape.with(axis, total);
  const joined = executor.heap.allocate(parts[0].dtype, shape, order);
  let start = 0;
  for (const part of parts) {
    yield* assign(executor, joined, part, narrowMap(shape, axis, start, part.shape[axis]));
    start += part.shape[axis];
  }
  return joined;
}

/** One view per position along an axis, without that axis. */
export function unstack(executor: Executor, source: Tensor, axis: number): Tensor[] {
  return upTo(source.shape[axis]).map((position) =>
    squeeze(executor, narrow(executor, source, axis, position, 1), [axis]),
  );
}

/** Adds axes of length 1 at the given positions of the result. */
export function insertAxes(executor: Executor, source: Tensor, axes: readonly number[]): Tensor {
  const rank = source.rank + axes.length;
  const kept = upTo(rank).filter((axis) => !axes.includes(axis));
  return executor.view('unsqueeze', source, {
    shape: upTo(rank).map((axis) => source.shape[kept.indexOf(axis)] ?? 1),
    domain: source.shape,
    rules: kept.map((axis) => affine(rank, axis)),
  });
}
