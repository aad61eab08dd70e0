import { clipSlice } from '../../../indexing/bounds';
import type { Value } from '../../../python/object';
import { PySlice, PyTuple } from '../../../python/values';
import type { Layout } from '../../../tensor/layout';
import { NumpyScalar } from '../objects';

// Loops live on valid integers and slices. Where no picture is made, these skip the lowering.

const WHOLE = new PySlice(null, null, null);

/** An integer that is in range, counted from the start; otherwise NaN. */
function positionOn(index: Value, length: number): number {
  const value = index instanceof NumpyScalar ? index.toIndex() : index;
  if (typeof value !== 'number' || value < -length || value >= length) return NaN;
  return value < 0 ? value + length : value;
}

/** The storage position named by one valid integer per axis; otherwise NaN. */
export function elementPosition({ shape, strides, offset }: Layout, index: Value): number {
  if (!(index instanceof PyTuple)) {
    return shape.length === 1 ? offset + positionOn(index, shape[0]) * strides[0] : NaN;
  }
  if (index.items.length !== shape.length) return NaN;
  for (let axis = 0; axis < shape.length; axis++) {
    offset += positionOn(index.items[axis], shape[axis]) * strides[axis];
  }
  return offset;
}

function isPlainBound(bound: Value): bound is number | null {
  return bound === null || typeof bound === 'number';
}

/** The view named by valid integers and slices, if it keeps an axis. */
export function plainView({ shape, strides, offset }: Layout, index: Value): Layout | undefined {
  const terms = index instanceof PyTuple ? index.items : [index];
  if (terms.length > shape.length) return undefined;
  const view = { shape: [] as number[], strides: [] as number[], offset };
  for (let axis = 0; axis < shape.length; axis++) {
    const term = axis < terms.length ? terms[axis] : WHOLE;
    if (!(term instanceof PySlice)) {
      view.offset += positionOn(term, shape[axis]) * strides[axis];
      continue;
    }
    const { start, stop, step } = term;
    if (!isPlainBound(start) || !isPlainBound(stop) || !isPlainBound(step) || step === 0) return undefined;
    const run = clipSlice(start, stop, step ?? 1, shape[axis]);
    view.offset += run.start * strides[axis];
    view.shape.push(run.length);
    view.strides.push(run.step * strides[axis] + 0);
  }
  return view.shape.length > 0 && !Number.isNaN(view.offset) ? view : undefined;
}
