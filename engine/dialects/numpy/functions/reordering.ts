import { flip, permute } from '../../../ops/movement';
import { PyError } from '../../../python/errors';
import type { NativeFunction } from '../../../python/native';
import type { Runtime, Value } from '../../../python/object';
import type { Task } from '../../../python/task';
import type { PyTuple } from '../../../python/values';
import { formatShape, upTo } from '../../../tensor/shape';
import { executorOf } from '../../dialect';
import {
  axesArgument,
  axisArgument,
  distinctAxes,
  integer,
  integers,
  isAbsent,
  normaliseAxis,
  requireRank,
} from '../arguments';
import { arrayOrScalar, type NdArray } from '../objects';
import { arrayFunction, type FunctionTable } from './define';

// Views that reorder or reverse axes.

function permuted(rt: Runtime, array: NdArray, axes: readonly number[]): NdArray {
  return array.view(permute(executorOf(rt), array.tensor, axes));
}

function swapped(rt: Runtime, array: NdArray, a: number, b: number): NdArray {
  return permuted(rt, array, upTo(array.shape.length).with(a, b).with(b, a));
}

function flipped(rt: Runtime, array: NdArray, axes: readonly number[]): NdArray {
  return array.view(flip(executorOf(rt), array.tensor, axes));
}

function moved(rt: Runtime, array: NdArray, from: readonly number[], to: readonly number[]): NdArray {
  const all = upTo(array.shape.length);
  const rest = all.filter((axis) => !from.includes(axis));
  return permuted(
    rt,
    array,
    all.map((axis) => from[to.indexOf(axis)] ?? rest.shift()),
  );
}

export function* transpose(rt: Runtime, array: NdArray, order?: Value): Task<NdArray> {
  const rank = array.shape.length;
  if (isAbsent(order)) return permuted(rt, array, upTo(rank).reverse());
  const axes = yield* integers(rt, order);
  if (axes.length === rank) return permuted(rt, array, distinctAxes(axes, rank));
  throw new PyError(
    'ValueError',
    `transpose needs all ${rank} axes of shape ${formatShape(array.shape)}, but got ${axes.length}. To swap two, use swapaxes.`,
  );
}

export function matrixTranspose(rt: Runtime, array: NdArray): NdArray {
  requireRank(array, 2, 'A matrix transpose');
  return swapped(rt, array, array.shape.length - 2, array.shape.length - 1);
}

function flipAxis(name: string, axis: number): NativeFunction {
  return arrayFunction(name, 'm', (rt, array) => {
    requireRank(array, axis + 1, name);
    return flipped(rt, array, [axis]);
  });
}

const rot90 = arrayFunction('rot90', 'm, k?, axes?', function* (rt, array, [k = 1, plane]) {
  const rank = array.shape.length;
  const given = plane === undefined ? [0, 1] : yield* integers(rt, plane);
  if (given.length !== 2 || given.some((axis) => axis < -rank || axis >= rank)) {
    throw new PyError('ValueError', `rot90 needs two axes of shape ${formatShape(array.shape)}.`);
  }
  const [a, b] = distinctAxes(given, rank);
  const turns = (((yield* integer(rt, k)) % 4) + 4) % 4;
  const mirrored = flipped(rt, array, [[], [b], [a, b], [a]][turns]);
  return turns % 2 === 0 ? mirrored : swapped(rt, mirrored, a, b);
});

export const reordering: FunctionTable = {
  functions: [
    ...['transpose', 'permute_dims'].map((name) =>
      arrayFunction(name, 'a, axes?', (rt, array, [axes]) => transpose(rt, array, axes)),
    ),
    arrayFunction('matrix_transpose', 'x, /', matrixTranspose),
    arrayFunction('moveaxis', 'a, source, destination', function* (rt, array, [source, destination]) {
      const from = yield* axesArgument(rt, source, array.shape.length);
      const to = yield* axesArgument(rt, destination, array.shape.length);
      if (from.length === to.length) return moved(rt, array, from, to);
      throw new PyError(
        'ValueError',
        `moveaxis got ${from.length} source axes but ${to.length} destinations.`,
      );
    }),
    arrayFunction('rollaxis', 'a, axis, start?', function* (rt, array, [axis, start = 0]) {
      const rank = array.shape.length;
      const from = yield* axisArgument(rt, axis, rank);
      const given = yield* integer(rt, start);
      const before = given === rank ? rank : normaliseAxis(given, rank);
      return moved(rt, array, [from], [from < before ? before - 1 : before]);
    }),
    arrayFunction('flip', 'm, axis?', function* (rt, array, [axis]) {
      const rank = array.shape.length;
      const axes = isAbsent(axis) ? upTo(rank) : yield* axesArgument(rt, axis, rank);
      return yield* arrayOrScalar(flipped(rt, array, axes));
    }),
    flipAxis('flipud', 0),
    flipAxis('fliplr', 1),
    rot90,
  ],
  methods: [
    arrayFunction('transpose', 'self, /, *axes', (rt, array, [axes]) => {
      const { items } = axes as PyTuple;
      return transpose(rt, array, items.length > 1 ? axes : items[0]);
    }),
  ],
  both: [
    arrayFunction('swapaxes', 'a, axis1, axis2', function* (rt, array, [a, b]) {
      const rank = array.shape.length;
      return swapped(rt, array, yield* axisArgument(rt, a, rank), yield* axisArgument(rt, b, rank));
    }),
  ],
};
