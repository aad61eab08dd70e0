import type { Selection } from '../../../indexing/selection';
import type { AxisTerm } from '../../../indexing/terms';
import { scalarTensor } from '../../../ops/creation';
import { cast } from '../../../ops/elementwise';
import { assign, copy, reshapeView } from '../../../ops/movement';
import { PyError } from '../../../python/errors';
import type { Runtime, Value } from '../../../python/object';
import type { Span } from '../../../python/span';
import type { Task } from '../../../python/task';
import { addressesOf, type IndexMap } from '../../../tensor/index-map';
import { broadcastsTo, formatShape, sameShape, type Shape, sizeOf } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';
import { executorOf } from '../../dialect';
import { asTensor } from '../conversion';
import { pack } from '../elements';
import { flatten, materialise, writeLeaves } from '../nested';
import { NdArray } from '../objects';
import { checkIndexArrays, chooseAll, place } from './choices';
import { storedByVectorCopy, storedThroughMask } from './overlap';
import { blaming, isAdvanced, wholeMask, namesOneElement } from './terms';

export function misfit(value: Shape, selected: Shape, span?: Span): PyError {
  return new PyError(
    'ValueError',
    `A value of shape ${formatShape(value)} does not broadcast to the selection, which has shape ${formatShape(selected)}.`,
    span,
  );
}

/** Drops extra leading axes that hold nothing more, and checks that the rest broadcasts. */
export function fitValue(rt: Runtime, value: Tensor, shape: Shape, span?: Span): Tensor {
  const trimmed = value.shape.slice(Math.max(0, value.rank - shape.length));
  if (sizeOf(trimmed) !== value.size || !broadcastsTo(trimmed, shape)) throw misfit(value.shape, shape, span);
  return trimmed.length === value.rank ? value : reshapeView(executorOf(rt), value, trimmed)!;
}

/** Writes through a view, and returns the values written. */
export function* writeView(rt: Runtime, target: Tensor, map: IndexMap, value: Value): Task<Tensor> {
  const executor = executorOf(rt);
  const view = addressesOf(target, map)!.base;
  let given: Tensor;
  if (value instanceof NdArray) {
    given = value.tensor;
  } else {
    const nested = yield* flatten(rt, value);
    if (nested.shape.length > view.rank) throw misfit(nested.shape, view.shape);
    if (view.rank > 0 && sameShape(nested.shape, view.shape)) {
      // NumPy fills the target straight from the lists, so a later item sees what an earlier one wrote.
      yield* writeLeaves(rt, nested, view);
      return yield* copy(executor, view);
    }
    given = yield* materialise(rt, nested, target.dtype);
  }
  if (given.shape.slice(0, Math.max(0, given.rank - view.rank)).some((length) => length !== 1)) {
    throw misfit(given.shape, view.shape);
  }
  const fitted = yield* storedByVectorCopy(executor, view, fitValue(rt, given, view.shape));
  yield* assign(executor, target, yield* cast(executor, fitted, target.dtype), map);
  return fitted;
}

/** NumPy's lowering of `array[terms] = value`. The order of the checks decides which mistake is reported. */
export function* lowerWrite(
  rt: Runtime,
  array: NdArray,
  terms: readonly AxisTerm[],
  value: Value,
  valueSpan?: Span,
): Task<{ selection: Selection; written: Tensor }> {
  const executor = executorOf(rt);
  const target = array.tensor;
  const choices = yield* chooseAll(rt, target.shape, terms);

  if (namesOneElement(terms, target.shape)) {
    const selection = place(target.shape, choices);
    const element = yield* blaming(valueSpan, () => pack(rt, value, target.dtype));
    const written = scalarTensor(executor, target.dtype, element);
    yield* assign(executor, target, written, selection.map);
    return { selection, written };
  }

  if (!isAdvanced(terms)) {
    const selection = place(target.shape, choices);
    return {
      selection,
      written: yield* blaming(valueSpan, () => writeView(rt, target, selection.map, value)),
    };
  }

  const given =
    value instanceof NdArray
      ? value.tensor
      : yield* blaming(valueSpan, () => asTensor(rt, value, target.dtype));
  const mask = wholeMask(terms, target.shape);
  if (mask && given.rank > 1) {
    throw new PyError(
      'TypeError',
      `A mask over every axis selects a flat list, so the value must be 0-d or 1-d, not of shape ${formatShape(given.shape)}.`,
      valueSpan,
    );
  }
  const selection = place(target.shape, choices);
  const fitted = fitValue(rt, given, selection.map.shape, valueSpan);
  const written = mask ? yield* storedThroughMask(executor, target, mask, fitted) : fitted;
  yield* checkIndexArrays(rt, choices, selection);
  yield* assign(executor, target, yield* cast(executor, written, target.dtype), selection.map);
  return { selection, written };
}
