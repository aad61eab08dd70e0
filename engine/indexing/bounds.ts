import type { Executor } from '../plan/executor';
import { PyError } from '../python/errors';
import type { Int, Runtime, Value } from '../python/object';
import { asIndex, repr } from '../python/protocols';
import type { Span } from '../python/span';
import { settle, type Task } from '../python/task';
import { counted } from '../python/text';
import { type PySlice, typeName } from '../python/values';
import { formatShape, type Shape, unravel } from '../tensor/shape';
import type { Tensor } from '../tensor/tensor';

function validRange(axis: number, length: number): string {
  if (length === 0) return `axis ${axis}, which is empty`;
  return `axis ${axis}, which has length ${length}. Valid indices run from ${-length} to ${length - 1}`;
}

/** Counts a negative index from the end. */
export function resolveInteger(index: Int, axis: number, length: number, span?: Span): number {
  if (index < -length || index >= length) {
    throw new PyError('IndexError', `Index ${index} is out of range for ${validRange(axis, length)}.`, span);
  }
  return Number(index) + (index < 0 ? length : 0);
}

export interface Run {
  readonly start: number;
  readonly step: number;
  readonly length: number;
}

/** Clips a slice to an axis. `null` is an absent bound. An empty slice starts at 0 with step 1. */
export function clipSlice(from: number | null, to: number | null, step: number, axisLength: number): Run {
  const low = step > 0 ? 0 : -1;
  const high = axisLength + low;
  const clip = (bound: number): number =>
    Math.max(low, Math.min(bound < 0 ? bound + axisLength : bound, high));
  const start = from === null ? (step > 0 ? low : high) : clip(from);
  const stop = to === null ? (step > 0 ? high : low) : clip(to);
  const length = Math.ceil((stop - start) / step);
  return length > 0 ? { start, step, length } : { start: 0, step: 1, length: 0 };
}

function* slicePart(rt: Runtime, name: string, value: Value, span?: Span): Task<number | null> {
  if (value === null) return null;
  const index = yield* settle(asIndex(rt, value));
  if (index !== undefined) return Math.max(-(2 ** 63), Math.min(Number(index), 2 ** 63));
  const found = `${yield* settle(repr(rt, value))} (${typeName(value)})`;
  throw new PyError('TypeError', `A slice's ${name} must be an integer or None, not ${found}.`, span);
}

export function* resolveSlice(rt: Runtime, slice: PySlice, axisLength: number, span?: Span): Task<Run> {
  const step = (yield* slicePart(rt, 'step', slice.step, span)) ?? 1;
  if (step === 0) throw new PyError('ValueError', "A slice's step cannot be 0.", span);
  const start = yield* slicePart(rt, 'start', slice.start, span);
  return clipSlice(start, yield* slicePart(rt, 'stop', slice.stop, span), step, axisLength);
}

/** A mask must match the axes that it covers exactly, unless it is empty along one. */
export function checkMaskShape(mask: Tensor, axes: readonly number[], shape: Shape, span?: Span): void {
  axes.forEach((axis, maskAxis) => {
    const length = mask.shape[maskAxis];
    if (length === 0 || length === shape[axis]) return;
    const which = mask.rank === 1 ? 'The mask' : `Axis ${maskAxis} of the ${formatShape(mask.shape)} mask`;
    throw new PyError(
      'IndexError',
      `${which} has ${counted(length, 'entry', 'entries')}, but it covers axis ${axis}, which has length ${shape[axis]}.`,
      span,
    );
  });
}

/** Raises for the first entry of an int32 or int64 index array that is out of range. */
export function* checkEntries(
  executor: Executor,
  index: Tensor,
  axis: number,
  length: number,
  span?: Span,
): Task<void> {
  if (yield* executor.inBounds(index, length)) return;
  yield* index.storage.block.toHost();
  for (let position = 0; position < index.size; position++) {
    const coordinate = unravel(position, index.shape);
    const entry = index.at(coordinate) as Int;
    if (entry >= -length && entry < length) continue;
    throw new PyError(
      'IndexError',
      `Index ${entry}, at [${coordinate.join(', ')}] of the index array, is out of range for ${validRange(axis, length)}.`,
      span,
    );
  }
}
