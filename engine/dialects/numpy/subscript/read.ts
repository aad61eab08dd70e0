import type { Selection } from '../../../indexing/selection';
import type { AxisTerm } from '../../../indexing/terms';
import { copy } from '../../../ops/movement';
import type { Runtime } from '../../../python/object';
import type { Task } from '../../../python/task';
import { addressesOf } from '../../../tensor/index-map';
import { type AxisOrder, permuteLayout } from '../../../tensor/layout';
import { upTo } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';
import { executorOf } from '../../dialect';
import { byStride, copyOrder, iterationOrder } from '../memory-order';
import { NdArray } from '../objects';
import { checkIndexArrays, chooseAll, place } from './choices';
import { isAdvanced, namesOneElement } from './terms';

/** The shared axes vary slowest wherever they stand, and the others keep their order in the source's memory. */
function gatherOrder(source: Tensor, { map, uses, sharedAxes }: Selection): AxisOrder {
  const { strides } = addressesOf(source, map)!.base.layout;
  const kept = byStride(strides).filter((axis) => !sharedAxes.includes(axis));
  if (sharedAxes.length === 1 || kept.some((axis) => map.shape[axis] !== 1)) return [...sharedAxes, ...kept];
  // With one element per index entry, the result is laid out as the index arrays are.
  const shared = sharedAxes.map((axis) => map.shape[axis]);
  const arrays = uses
    .filter(({ kind }) => kind === 'array')
    .map((use) => use.tensor!.broadcastTo(shared).layout);
  return [...iterationOrder(arrays).map((axis) => sharedAxes[axis]), ...kept];
}

/** NumPy's lowering of `array[terms]`. One element comes back as a 0-d view, for the caller to read. */
export function* lowerRead(
  rt: Runtime,
  array: NdArray,
  terms: readonly AxisTerm[],
): Task<{ selection: Selection; result: NdArray }> {
  const executor = executorOf(rt);
  const source = array.tensor;
  const choices = yield* chooseAll(rt, source.shape, terms);
  const selection = place(source.shape, choices);
  const { map } = selection;

  if (isAdvanced(terms)) {
    yield* checkIndexArrays(rt, choices, selection);
    const order = gatherOrder(source, selection);
    const gathered = yield* executor.run({ op: 'gather', primitive: { kind: 'gather', source, map, order } });
    const result = NdArray.owning(gathered);
    const { sharedAxes } = selection;
    if (!sharedAxes[0]) return { selection, result };
    // NumPy gathers with the shared axes first, and gives a transposed view of that copy.
    const others = upTo(gathered.rank).filter((axis) => !sharedAxes.includes(axis));
    const owner = result.tensor.withLayout(permuteLayout(result.tensor.layout, [...sharedAxes, ...others]));
    return { selection, result: new NdArray(owner).view(result.tensor) };
  }

  const view = executor.view('view', source, map);
  const copies = terms.some((term) => term.kind === 'integer' && term.fromArray);
  if (!copies || namesOneElement(terms, source.shape)) return { selection, result: array.view(view) };
  return { selection, result: NdArray.owning(yield* copy(executor, view, copyOrder('K', view.layout))) };
}
