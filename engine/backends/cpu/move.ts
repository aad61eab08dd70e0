import { castElement } from '../../tensor/cast';
import { readElement, writeElement } from '../../tensor/element';
import { type ElementFunction, elementFunction } from '../../tensor/element-ops';
import type { Addresses } from '../../tensor/index-map';
import type { Tensor } from '../../tensor/tensor';
import { mayCollide } from '../kernels';
import { BLOCK, forEachRun, type Loops, reading, rowMajorLoops, unorderedLoops, writing } from './loops';
import { addLookups, copyByOffsets, copyRun, lookUp } from './move-runs';

/** Both kernels list what they write, then what they read, then the index tensors. */
const [TO, FROM, FIRST_INDEX] = [0, 1, 2];

const evenOffsets = [new Int32Array(BLOCK), new Int32Array(BLOCK)];
const lookedUpOffsets = new Int32Array(BLOCK);

type Lookups = Addresses['lookups'];
type OffsetVisitor = (
  to: number,
  toOffsets: Int32Array,
  from: number,
  fromOffsets: Int32Array,
  count: number,
) => void;

/** Works out a block of offsets before touching any element, so that the loads can overlap. */
function forEachBlock(
  loops: Loops,
  widths: readonly number[],
  lookups: Lookups,
  side: number,
  visit: OffsetVisitor,
): void {
  const { steps, length } = loops.inner;
  evenOffsets.forEach((offsets, operand) => {
    for (let i = Math.min(length, BLOCK) - 1; i >= 0; i--)
      offsets[i] = (i * steps[operand]) / widths[operand];
  });
  const [toOffsets, fromOffsets] = lookups.length ? evenOffsets.with(side, lookedUpOffsets) : evenOffsets;
  forEachRun(loops, BLOCK, (addresses, count) => {
    for (let i = 0; i < lookups.length; i++) {
      const { length, stride } = lookups[i];
      const earlier = i === 0 ? evenOffsets[side] : lookedUpOffsets;
      addLookups(
        lookedUpOffsets,
        earlier,
        addresses[FIRST_INDEX + i],
        steps[FIRST_INDEX + i],
        length,
        stride,
        count,
      );
    }
    visit(addresses[TO], toOffsets, addresses[FROM], fromOffsets, count);
  });
}

/** `side` is the operand that the lookups apply to. */
function move(loops: Loops, { base, lookups }: Addresses, side: number): void {
  const { width } = base.dtype;
  const { steps } = loops.inner;
  if (steps.slice(FIRST_INDEX).some((step) => step !== 0)) {
    return forEachBlock(loops, [width, width], lookups, side, (to, toOffsets, from, fromOffsets, count) =>
      copyByOffsets(width, to, toOffsets, from, fromOffsets, count),
    );
  }
  forEachRun(loops, Infinity, (addresses, count) => {
    let shift = 0;
    for (let i = 0; i < lookups.length; i++) {
      shift += lookUp(addresses[FIRST_INDEX + i], lookups[i].length, lookups[i].stride) * width;
    }
    const to = addresses[TO] + (side === TO ? shift : 0);
    const from = addresses[FROM] + (side === FROM ? shift : 0);
    copyRun(width, to, steps[TO], from, steps[FROM], count);
  });
}

export function gather(from: Addresses, out: Tensor): void {
  const operands = [writing(out), reading(from.base), ...from.lookups.map(({ index }) => reading(index))];
  move(unorderedLoops(out.shape, operands), from, FROM);
}

export function copy(from: Tensor, out: Tensor): void {
  gather({ base: from, lookups: [] }, out);
}

export function scatter(to: Addresses, value: Tensor, combine: 'set' | 'add'): void {
  const operands = [writing(to.base), reading(value), ...to.lookups.map(({ index }) => reading(index))];
  const loops = (mayCollide(to) ? rowMajorLoops : unorderedLoops)(to.base.shape, operands);
  if (combine === 'set') return move(loops, to, TO);
  const [own, wide] = [to.base.dtype, value.dtype];
  const add = elementFunction('add', wide)!;
  const combined: ElementFunction =
    own === wide ? add : (old, addend) => castElement(add(castElement(old, own, wide), addend), wide, own);
  const widths = [own.width, wide.width];
  forEachBlock(loops, widths, to.lookups, TO, (target, targetOffsets, source, sourceOffsets, count) => {
    for (let i = 0; i < count; i++) {
      const address = target + targetOffsets[i] * own.width;
      const addend = readElement(wide, source + sourceOffsets[i] * wide.width);
      writeElement(own, address, combined(readElement(own, address), addend));
    }
  });
}
