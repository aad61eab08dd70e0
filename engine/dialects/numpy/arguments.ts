import { PyError } from '../../python/errors';
import type { Runtime, Value } from '../../python/object';
import { asIndex, collect, truth } from '../../python/protocols';
import { settle, type Task } from '../../python/task';
import { PyList, typeName } from '../../python/values';
import { formatShape, type Shape, upTo } from '../../tensor/shape';
import { counted } from '../../python/text';
import { isSequence } from './elements';
import { MAX_RANK } from './nested';
import { NdArray } from './objects';

// Reading the arguments that many NumPy functions share.

export function isAbsent(value: Value | undefined): value is null | undefined {
  return value === undefined || value === null;
}

export function* flag(rt: Runtime, value: Value | undefined, fallback = false): Task<boolean> {
  return value === undefined ? fallback : yield* settle(truth(rt, value));
}

export function* integer(rt: Runtime, value: Value): Task<number> {
  const index = typeof value === 'boolean' ? undefined : yield* settle(asIndex(rt, value));
  if (index !== undefined) return Number(index);
  const advice = typeName(value).includes('float') ? ' Use // to divide integers.' : '';
  throw new PyError('TypeError', `An integer is needed here, not a ${typeName(value)}.${advice}`);
}

export function isIterable(value: Value): boolean {
  return isSequence(value) || (value instanceof NdArray && value.shape.length > 0);
}

/** One integer, or a sequence of them. */
export function* integers(rt: Runtime, value: Value): Task<number[]> {
  const numbers = [];
  for (const item of isIterable(value) ? yield* collect(rt, value) : [value])
    numbers.push(yield* integer(rt, item));
  return numbers;
}

export function checkRank(rank: number): void {
  if (rank > MAX_RANK) throw new PyError('ValueError', `An array has at most ${MAX_RANK} axes, not ${rank}.`);
}

export function* shapeArgument(rt: Runtime, value: Value): Task<Shape> {
  const shape = yield* integers(rt, value);
  checkRank(shape.length);
  if (shape.some((length) => length < 0)) {
    throw new PyError('ValueError', `The shape ${formatShape(shape)} has a negative length.`);
  }
  if (shape.reduce((size, length) => size * (length || 1), 1) >= 2 ** 63) {
    throw new PyError('ValueError', `The shape ${formatShape(shape)} is too large for any array.`);
  }
  return shape;
}

export function normaliseAxis(axis: number, rank: number, type = 'AxisError'): number {
  if (axis >= -rank && axis < rank) return axis < 0 ? axis + rank : axis;
  const bases = type === 'AxisError' ? ['ValueError', 'IndexError'] : [];
  throw new PyError(
    type,
    `There is no axis ${axis} among ${counted(rank, 'axis', 'axes')}.`,
    undefined,
    bases,
  );
}

export function* axisArgument(rt: Runtime, value: Value, rank: number): Task<number> {
  return normaliseAxis(yield* integer(rt, value), rank);
}

export function distinctAxes(given: readonly number[], rank: number): number[] {
  const axes = given.map((axis) => normaliseAxis(axis, rank));
  const repeated = axes.find((axis, position) => axes.indexOf(axis) < position);
  if (repeated !== undefined) throw new PyError('ValueError', `Axis ${repeated} is named twice.`);
  return axes;
}

export function* axesArgument(rt: Runtime, value: Value, rank: number): Task<number[]> {
  return distinctAxes(yield* integers(rt, value), rank);
}

export function requireRank({ shape }: NdArray, least: number, name: string): void {
  if (shape.length >= least) return;
  throw new PyError(
    'ValueError',
    `${name} needs at least ${counted(least, 'axis', 'axes')}, but the array has shape ${formatShape(shape)}.`,
  );
}

/** `None` means all axes. A 0-d array also takes 0 and -1 to mean none. */
export function* reducedAxes(rt: Runtime, value: Value | undefined, rank: number): Task<number[]> {
  if (isAbsent(value) || (rank === 0 && (value === 0 || value === -1))) return upTo(rank);
  if (value instanceof PyList)
    throw new PyError('TypeError', 'Several axes are given as a tuple, not a list.');
  return yield* axesArgument(rt, value, rank);
}
