import { checkEntries, resolveInteger, resolveSlice } from '../../../indexing/bounds';
import {
  type Choice,
  select,
  type Selection,
  sharedAxesPosition,
  wholeAxis,
} from '../../../indexing/selection';
import type { AxisTerm } from '../../../indexing/terms';
import { cast, nonzero } from '../../../ops/elementwise';
import { unstack } from '../../../ops/movement';
import type { Runtime } from '../../../python/object';
import type { Task } from '../../../python/task';
import { dtypes } from '../../../tensor/dtype';
import { type Shape, sizeOf } from '../../../tensor/shape';
import { executorOf } from '../../dialect';

function* choose(rt: Runtime, shape: Shape, term: AxisTerm): Task<Choice> {
  const executor = executorOf(rt);
  const [axis] = term.sourceAxes;
  const span = term.code?.span;
  switch (term.kind) {
    case 'integer':
      return { term, kind: 'position', position: resolveInteger(term.value, axis, shape[axis], span) };
    case 'slice':
      return { term, kind: 'runs', runs: [yield* resolveSlice(rt, term.slice, shape[axis], span)] };
    case 'ellipsis':
      return { term, kind: 'runs', runs: term.sourceAxes.map((skipped) => wholeAxis(shape[skipped])) };
    case 'newaxis':
      return { term, kind: 'newaxis' };
    case 'array': {
      const { tensor } = term;
      const index = tensor.dtype === dtypes.int32 ? tensor : yield* cast(executor, tensor, dtypes.int64);
      return { term, kind: 'lookups', indices: [index], shape: index.shape };
    }
    case 'mask': {
      const coordinates = yield* nonzero(executor, term.tensor);
      return {
        term,
        kind: 'lookups',
        indices: unstack(executor, coordinates, 0),
        shape: [coordinates.shape[1]],
      };
    }
  }
}

/** Checks integers, clips slices and turns masks into coordinates, from left to right. */
export function* chooseAll(rt: Runtime, shape: Shape, terms: readonly AxisTerm[]): Task<Choice[]> {
  const choices = [];
  for (const term of terms) choices.push(yield* choose(rt, shape, term));
  return choices;
}

/** Broadcasts the index arrays and places their axes. In NumPy an integer counts as one of them. */
export function place(shape: Shape, choices: readonly Choice[]): Selection {
  return select(shape, choices, sharedAxesPosition(choices, true));
}

/** Index arrays that broadcast to nothing are never looked at. */
export function* checkIndexArrays(
  rt: Runtime,
  choices: readonly Choice[],
  { map, sharedAxes }: Selection,
): Task<void> {
  if (sizeOf(sharedAxes.map((axis) => map.shape[axis])) === 0) return;
  for (const choice of choices) {
    if (choice.kind !== 'lookups' || choice.term.kind !== 'array') continue;
    const [axis] = choice.term.sourceAxes;
    yield* checkEntries(executorOf(rt), choice.indices[0], axis, map.domain[axis], choice.term.code?.span);
  }
}
