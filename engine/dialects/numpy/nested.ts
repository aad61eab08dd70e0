import { cast } from '../../ops/elementwise';
import { assign } from '../../ops/movement';
import { PyError } from '../../python/errors';
import { checkItemCount } from '../../python/limits';
import type { Runtime, Value } from '../../python/object';
import { collect } from '../../python/protocols';
import { settle, type Task } from '../../python/task';
import { PyComplex, PyFloat, type PyList, PyRange, type PyTuple } from '../../python/values';
import { type DType, dtypes } from '../../tensor/dtype';
import { positionOf } from '../../tensor/layout';
import { formatShape, sameShape, type Shape, sizeOf, unravel } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import { executorOf } from '../dialect';
import { fitsInteger, isSequence, pack, packNumber } from './elements';
import { NdArray, NumpyValue } from './objects';
import { promotePair } from './promotion';

export const MAX_RANK = 64;

/** Nested lists, tuples and ranges, read as an array. */
export interface Nested {
  readonly shape: Shape;
  /** Scalars and arrays, in row-major order. */
  readonly leaves: readonly Value[];
}

const scalarShape: Shape = [];

function leafShape(value: Value, leaves: Value[]): Shape {
  leaves.push(value);
  return value instanceof NdArray ? value.shape : scalarShape;
}

function* sequenceShape(
  rt: Runtime,
  sequence: PyList | PyTuple | PyRange,
  leaves: Value[],
  depth: number,
): Task<Shape> {
  if (depth >= MAX_RANK) throw new PyError('ValueError', `An array has at most ${MAX_RANK} axes.`);
  const items = sequence instanceof PyRange ? yield* collect(rt, sequence) : sequence.items;
  // Lists can share their rows, so they may stand for far more elements than they hold.
  checkItemCount(leaves.length + items.length);
  if (rt.shouldPause()) yield rt.pause();
  let first: Shape | undefined;
  for (const item of items) {
    const shape = isSequence(item)
      ? yield* sequenceShape(rt, item, leaves, depth + 1)
      : leafShape(item, leaves);
    first ??= shape;
    if (shape === first || sameShape(shape, first)) continue;
    throw new PyError(
      'ValueError',
      `These nested lists are ragged: one item has shape ${formatShape(first)} and another ${formatShape(shape)}.`,
    );
  }
  return [items.length, ...(first ?? [])];
}

export function* flatten(rt: Runtime, root: Value): Task<Nested> {
  const leaves: Value[] = [];
  const shape = isSequence(root) ? yield* sequenceShape(rt, root, leaves, 0) : leafShape(root, leaves);
  return { shape, leaves };
}

function leafDType(leaf: Value): DType | undefined {
  if (typeof leaf === 'number') return dtypes.int64;
  if (typeof leaf === 'boolean') return dtypes.bool;
  if (typeof leaf === 'bigint')
    return [dtypes.int64, dtypes.uint64].find((dtype) => fitsInteger(leaf, dtype));
  if (leaf instanceof PyFloat) return dtypes.float64;
  if (leaf instanceof PyComplex) return dtypes.complex128;
  return leaf instanceof NumpyValue ? leaf.dtype : undefined;
}

/** `undefined` where NumPy would make an array of strings or objects. */
export function inferDType({ leaves }: Nested): DType | undefined {
  let common: DType | undefined;
  for (const leaf of leaves) {
    const dtype = leafDType(leaf);
    if (!dtype) return undefined;
    common = promotePair(common ?? dtype, dtype);
  }
  return common ?? dtypes.float64;
}

/** Writes leaf by leaf, as NumPy does, so a leaf that cannot be converted leaves the earlier ones written. */
export function* writeLeaves(rt: Runtime, { leaves }: Nested, target: Tensor): Task<void> {
  const executor = executorOf(rt);
  const { layout, dtype, storage } = target;
  let written = 0;
  for (const leaf of leaves) {
    const offset = target.size === 0 ? 0 : positionOf(layout, unravel(written, layout.shape));
    if (leaf instanceof NdArray) {
      const strides = layout.strides.slice(target.rank - leaf.shape.length);
      const part = target.withLayout({ shape: leaf.shape, strides, offset });
      yield* assign(executor, part, yield* cast(executor, leaf.tensor, dtype));
      written += sizeOf(leaf.shape);
    } else {
      const element = packNumber(leaf, dtype) ?? (yield* settle(pack(rt, leaf, dtype)));
      if (!storage.block.isOnHost) yield* storage.block.toHost();
      executor.store(target, offset, element);
      written++;
    }
  }
}

export function* materialise(rt: Runtime, nested: Nested, dtype: DType): Task<Tensor> {
  const tensor = executorOf(rt).heap.allocate(dtype, nested.shape);
  yield* writeLeaves(rt, nested, tensor);
  return tensor;
}
