import type { Executor } from '../../../plan/executor';
import type { Task } from '../../../python/task';
import { dtypes } from '../../../tensor/dtype';
import type { IndexMap } from '../../../tensor/index-map';
import { type Layout, positionOf } from '../../../tensor/layout';
import { forEachCoordinate, upTo } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';

// NumPy usually copies a value that overlaps its target. In two cases it does not, and reads elements that it
// has already overwritten. These functions give the values that it really stores.

/** Elements of the value that are read together, and the storage positions that they then go to. */
type Move = readonly (readonly [element: number, position: number])[];

function* replay(executor: Executor, value: Tensor, moves: readonly Move[]): Task<Tensor> {
  const written = new Map<number, number>();
  const origins = new Array<number>(value.size);
  for (const move of moves) {
    for (const [element] of move)
      origins[element] = written.get(positionOf(value.layout, [element])) ?? element;
    for (const [element, position] of move) written.set(position, origins[element]);
  }
  const index = executor.heap.fromElements(dtypes.int32, value.shape, origins);
  const map: IndexMap = { shape: value.shape, domain: value.shape, rules: [{ kind: 'lookup', index }] };
  return yield* executor.run({ op: 'gather', primitive: { kind: 'gather', source: value, map } });
}

function isOverlappingVector(value: Tensor, target: Tensor): boolean {
  return value.rank === 1 && value.size > 1 && value.dtype === target.dtype && target.mayOverlap(value);
}

/** Between vectors whose strides differ but share a sign, as in `x[::2] = x[:4]`. */
export function* storedByVectorCopy(executor: Executor, target: Tensor, value: Tensor): Task<Tensor> {
  if (target.rank !== 1 || !isOverlappingVector(value, target)) return value;
  const [[toStride], [fromStride]] = [target.layout.strides, value.layout.strides];
  if (toStride === fromStride || toStride * fromStride <= 0) return value;
  const elements = toStride > 0 ? upTo(value.size) : upTo(value.size).reverse();
  const [to, from] = [target, value].map(({ layout }) => positionOf(layout, [elements[0]]));
  if (from < to && to < from + value.size * Math.abs(fromStride)) elements.reverse();
  const moves = elements.map((element): Move => [[element, positionOf(target.layout, [element])]]);
  return yield* replay(executor, value, moves);
}

/** The length and target stride of the rows in which NumPy walks a target and its mask. */
function innerRun(target: Layout, mask: Layout): { length: number; stride: number } {
  const axes = upTo(target.shape.length).filter((axis) => target.shape[axis] !== 1);
  const inner = axes.pop()!;
  let length = target.shape[inner];
  for (const axis of axes.reverse()) {
    if ([target, mask].some(({ strides }) => strides[axis] !== strides[inner] * length)) break;
    length *= target.shape[axis];
  }
  return { length, stride: target.strides[inner] };
}

/** Through one mask over all axes. Adjacent elements move together where both sides are contiguous. */
export function* storedThroughMask(
  executor: Executor,
  target: Tensor,
  mask: Tensor,
  value: Tensor,
): Task<Tensor> {
  if (!isOverlappingVector(value, target)) return value;
  yield* mask.storage.block.toHost();
  const { length, stride } = innerRun(target.layout, mask.layout);
  const contiguous = stride === 1 && value.layout.strides[0] === 1;
  const moves: [number, number][][] = [];
  let [element, previous] = [0, -Infinity];
  forEachCoordinate(target.shape, (coordinate, position) => {
    if (mask.at(coordinate) === 0) return;
    if (!contiguous || previous !== position - 1 || position % length === 0) moves.push([]);
    moves[moves.length - 1].push([element++, positionOf(target.layout, coordinate)]);
    previous = position;
  });
  return yield* replay(executor, value, moves);
}
