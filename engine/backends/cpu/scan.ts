import { arena } from '../../tensor/arena';
import { readElement, writeElement } from '../../tensor/element';
import { withoutRepeats } from '../../tensor/layout';
import type { Tensor } from '../../tensor/tensor';
import { leftLanes } from './lanes';
import { BLOCK, counter, forEachRun, reading, rowMajorLoops, unorderedLoops, writing } from './loops';

/** An int64 entry fits its low word if the high word only repeats that one's sign. */
function isRunInBounds(address: number, step: number, count: number, width: number, length: number): boolean {
  const { i32 } = arena.views;
  for (let i = 0, word = address / 4; i < count; i++, word += step / 4) {
    const entry = i32[word];
    if (entry < -length || entry >= length || (width === 8 && i32[word + 1] !== entry >> 31)) return false;
  }
  return true;
}

export function checkBounds(index: Tensor, length: number, out: Tensor): void {
  const entries = index.withLayout(withoutRepeats(index.layout));
  const loops = unorderedLoops(entries.shape, [reading(entries)]);
  const [step] = loops.inner.steps;
  let outside = false;
  forEachRun(loops, Infinity, (addresses, count) => {
    if (length < 2 ** 31) {
      outside ||= !isRunInBounds(addresses[0], step, count, index.dtype.width, length);
      return;
    }
    for (let i = 0; i < count; i++) {
      const entry = readElement(index.dtype, addresses[0] + i * step) as number;
      outside ||= entry < -length || entry >= length;
    }
  });
  writeElement(out.dtype, writing(out).address, +outside);
}

function countRun(address: number, step: number, count: number): number {
  const { u8 } = arena.views;
  let found = 0;
  for (let i = 0; i < count; i++, address += step) found += +(u8[address] !== 0);
  return found;
}

export function countTrue(mask: Tensor, out: Tensor): void {
  const loops = unorderedLoops(mask.shape, [reading(mask)]);
  const [step] = loops.inner.steps;
  let total = 0;
  forEachRun(loops, Infinity, (addresses, count) => {
    total += countRun(addresses[0], step, count);
  });
  writeElement(out.dtype, writing(out).address, total);
}

/** Lists the positions of a run's true entries. It does not branch on them, since masks are unpredictable. */
function findTrue(
  positions: Float64Array,
  first: number,
  address: number,
  step: number,
  count: number,
): number {
  const { u8 } = arena.views;
  let found = 0;
  for (let i = 0; i < count; i++, address += step) {
    positions[found] = first + i;
    found += +(u8[address] !== 0);
  }
  return found;
}

/** Stores the positions' coordinates along their last axis, and leaves their positions in the other axes. */
function splitOffAxis(positions: Float64Array, length: number, address: number, count: number): void {
  const { i32 } = arena.views;
  const first = address / 4;
  for (let i = 0; i < count; i++) {
    const rest = Math.floor(positions[i] / length);
    i32[first + i] = positions[i] - rest * length;
    positions[i] = rest;
  }
}

export function compact(mask: Tensor, out: Tensor): void {
  const { shape } = mask;
  const { address, strides } = writing(out);
  const loops = rowMajorLoops(shape, [reading(mask), counter(shape)]);
  const [step] = loops.inner.steps;
  let column = address;
  forEachRun(loops, BLOCK, (addresses, count) => {
    const found = findTrue(leftLanes, addresses[1], addresses[0], step, count);
    for (let axis = shape.length - 1; axis >= 0; axis--) {
      splitOffAxis(leftLanes, shape[axis], column + axis * strides[0], found);
    }
    column += 4 * found;
  });
}
