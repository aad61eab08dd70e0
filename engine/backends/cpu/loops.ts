import { denseLayout } from '../../tensor/layout';
import type { Shape } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import { type Axis, axesOf, inMemoryOrder, mergeAxes } from '../axes';

/** The longest run that is staged in scratch arrays, which should all fit the first-level cache. */
export const BLOCK = 1024;
/** The side of a transpose's tiles. */
const TILE = 64;
/** A run shorter than this costs more to start than to do. */
const SHORT = 12;

/** Where a tensor starts in the arena and how it strides, both in bytes. */
export interface Operand {
  readonly address: number;
  readonly strides: readonly number[];
}

/** A loop nest whose innermost axis is cut into runs. Inner loops see only one run at a time. */
export interface Loops {
  readonly starts: readonly number[];
  readonly outer: readonly Axis[];
  readonly rows: Axis;
  readonly inner: Axis;
  /** How many rows take their turn at one stretch of the inner axis before the next stretch. */
  readonly tileRows: number;
  readonly maxRun: number;
}

function operandAt(address: number, { layout, dtype: { width } }: Tensor): Operand {
  return {
    address: address + layout.offset * width,
    strides: layout.strides.map((stride) => stride * width),
  };
}

export function reading(tensor: Tensor): Operand {
  return operandAt(tensor.storage.block.address(), tensor);
}

export function writing(tensor: Tensor): Operand {
  return operandAt(tensor.storage.block.addressForWrite(), tensor);
}

/** An operand whose address is the row-major position within the axes from `firstAxis` on. */
export function counter(shape: Shape, firstAxis = 0): Operand {
  return {
    address: 0,
    strides: denseLayout(shape).strides.map((step, axis) => (axis < firstAxis ? 0 : step)),
  };
}

function axesOver(shape: Shape, operands: readonly Operand[]): Axis[] {
  return axesOf(
    shape,
    operands.map(({ strides }) => strides),
  );
}

function nest(axes: Axis[], operands: readonly Operand[], tileRows = 1, maxRun = Infinity): Loops {
  const single = { length: 1, steps: operands.map(() => 0) };
  const [inner, rows] = [axes.pop() ?? single, axes.pop() ?? single];
  return { starts: operands.map(({ address }) => address), outer: axes, rows, inner, tileRows, maxRun };
}

export function rowMajorLoops(shape: Shape, operands: readonly Operand[]): Loops {
  return nest(mergeAxes(axesOver(shape, operands)), operands);
}

/** Walks the first operand as it lies in memory. */
export function memoryOrderLoops(shape: Shape, operands: readonly Operand[]): Loops {
  return nest(mergeAxes(inMemoryOrder(axesOver(shape, operands))), operands);
}

/** Visits in whichever order is quickest for the first two operands. */
export function unorderedLoops(shape: Shape, operands: readonly Operand[]): Loops {
  const axes = mergeAxes(inMemoryOrder(axesOver(shape, operands)));
  if (axes.length < 2) return nest(axes, operands);
  const inner = axes[axes.length - 1];
  if (inner.length < SHORT) {
    const long = axes.findLastIndex(({ length }) => length >= SHORT);
    if (long < 0) return nest(axes, operands);
    axes.push(...axes.splice(long, 1));
    return nest(axes, operands, inner.length, BLOCK);
  }
  const distance = ({ steps }: Axis): number => Math.abs(steps[1] ?? 0);
  const closest = axes.reduce(
    (best, axis) => (distance(axis) && distance(axis) < distance(best) ? axis : best),
    inner,
  );
  if (closest === inner) return nest(axes, operands);
  axes.splice(-1, 0, ...axes.splice(axes.indexOf(closest), 1));
  return nest(axes, operands, TILE, TILE);
}

/** `addresses` has one entry per operand and is reused. Within a run, operands move by `loops.inner.steps`. */
export type RunVisitor = (addresses: readonly number[], count: number) => void;

export function forEachRun(loops: Loops, maxRun: number, visit: RunVisitor): void {
  const { outer, rows, inner, tileRows } = loops;
  const run = Math.min(maxRun, loops.maxRun, inner.length);
  const corner = [...loops.starts];
  const addresses = [...corner];

  function walkPlane(): void {
    for (let firstRow = 0; firstRow < rows.length; firstRow += tileRows) {
      const endRow = Math.min(firstRow + tileRows, rows.length);
      for (let column = 0; column < inner.length; column += run) {
        const count = Math.min(run, inner.length - column);
        for (let row = firstRow; row < endRow; row++) {
          for (let i = 0; i < corner.length; i++) {
            addresses[i] = corner[i] + row * rows.steps[i] + column * inner.steps[i];
          }
          visit(addresses, count);
        }
      }
    }
  }

  function walk(depth: number): void {
    if (depth === outer.length) return walkPlane();
    const { length, steps } = outer[depth];
    for (let turn = 0; turn < length; turn++) {
      walk(depth + 1);
      for (let i = 0; i < corner.length; i++) corner[i] += steps[i];
    }
    for (let i = 0; i < corner.length; i++) corner[i] -= length * steps[i];
  }

  if (inner.length > 0 && rows.length > 0 && outer.every(({ length }) => length > 0)) walk(0);
}
