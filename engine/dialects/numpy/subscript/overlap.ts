import type { Executor } from '../../../plan/executor';
import type { Task } from '../../../python/task';
import { dtypes } from '../../../tensor/dtype';
import type { IndexMap } from '../../../tensor/index-map';
import { type Layout, positionOf } from '../../../tensor/layout';
import { forEachCoordinate, upTo } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';

// NumPy usually copies a value that overlaps its target. In two cases it does not, and reads elements that it
// has already overwritten. These functions give the values that it really stores.

/** Follows the writes, to find which of the value's elements each one really reads. */
class Replay {
  private readonly origins: Int32Array;
  /** For each element's place in memory, the element whose value is there now. */
  private readonly contents: Int32Array;

  constructor(private readonly value: Tensor) {
    this.origins = new Int32Array(value.size);
    this.contents = this.origins.map((_, element) => element);
  }

  /** Reads `count` consecutive elements together, then writes them to consecutive positions. */
  move(first: number, position: number, count: number): void {
    const { origins, contents } = this;
    const { offset, strides } = this.value.layout;
    for (let i = first; i < first + count; i++) origins[i] = contents[i];
    for (let i = 0; i < count; i++) {
      const overwritten = (position + i - offset) / strides[0];
      if (Number.isInteger(overwritten) && overwritten >= 0 && overwritten < contents.length) {
        contents[overwritten] = origins[first + i];
      }
    }
  }

  /** The value itself if no element was overwritten before it was read. */
  *stored(executor: Executor): Task<Tensor> {
    const { value, origins } = this;
    if (origins.every((origin, element) => origin === element)) return value;
    const index = executor.heap.fromElements(dtypes.int32, value.shape, origins);
    const map: IndexMap = { shape: value.shape, domain: value.shape, rules: [{ kind: 'lookup', index }] };
    return yield* executor.run({ op: 'gather', primitive: { kind: 'gather', source: value, map } });
  }
}

function isOverlappingVector(value: Tensor, target: Tensor): boolean {
  // A broadcast value is one element, which can only be overwritten with itself.
  return (
    value.rank === 1 &&
    value.size > 1 &&
    value.layout.strides[0] !== 0 &&
    value.dtype === target.dtype &&
    target.mayOverlap(value)
  );
}

/** Between vectors whose strides differ but share a sign, as in `x[::2] = x[:4]`. */
export function* storedByVectorCopy(executor: Executor, target: Tensor, value: Tensor): Task<Tensor> {
  if (target.rank !== 1 || !isOverlappingVector(value, target)) return value;
  const [[toStride], [fromStride]] = [target.layout.strides, value.layout.strides];
  if (toStride === fromStride || toStride * fromStride <= 0) return value;
  const last = value.size - 1;
  const [to, from] = [target, value].map(({ layout }) => positionOf(layout, [toStride > 0 ? 0 : last]));
  const forwards = toStride > 0 !== (from < to && to < from + value.size * Math.abs(fromStride));
  const replay = new Replay(value);
  for (let turn = 0; turn <= last; turn++) {
    const element = forwards ? turn : last - turn;
    replay.move(element, target.layout.offset + element * toStride, 1);
  }
  return yield* replay.stored(executor);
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
  const replay = new Replay(value);
  let [first, start, count, previous] = [0, 0, 0, -Infinity];
  forEachCoordinate(target.shape, (coordinate, position) => {
    if (mask.at(coordinate) === 0) return;
    if (!contiguous || previous !== position - 1 || position % length === 0) {
      replay.move(first, start, count);
      [first, start, count] = [first + count, positionOf(target.layout, coordinate), 0];
    }
    count++;
    previous = position;
  });
  replay.move(first, start, count);
  return yield* replay.stored(executor);
}
