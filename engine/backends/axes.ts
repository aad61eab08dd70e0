import type { Shape } from '../tensor/shape';

/** One loop of a kernel, with how far each operand moves per turn. */
export interface Axis {
  readonly length: number;
  readonly steps: readonly number[];
}

/** The axes that take more than one turn, outermost first. `strides` has a row per operand. */
export function axesOf(shape: Shape, strides: readonly (readonly number[])[]): Axis[] {
  const axes: Axis[] = [];
  shape.forEach((length, axis) => {
    if (length !== 1) axes.push({ length, steps: strides.map((row) => row[axis]) });
  });
  return axes;
}

/** Reorders the axes so that the first operand is walked as it lies in memory. */
export function inMemoryOrder(axes: readonly Axis[]): Axis[] {
  return axes.toSorted((a, b) => Math.abs(b.steps[0]) - Math.abs(a.steps[0]));
}

/** Joins neighbours that every operand crosses in even steps. The order of the visits stays the same. */
export function mergeAxes(axes: readonly Axis[]): Axis[] {
  const merged: Axis[] = [];
  for (const axis of axes) {
    const outer = merged.at(-1);
    if (outer?.steps.every((step, operand) => step === axis.steps[operand] * axis.length)) {
      merged[merged.length - 1] = { length: outer.length * axis.length, steps: axis.steps };
    } else {
      merged.push(axis);
    }
  }
  return merged;
}
