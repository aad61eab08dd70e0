// What the backends' tests share: tensors from bytes, random kernels, and a naive reference.
import fc from 'fast-check';
import { complete } from '../python/task';
import { arena } from '../tensor/arena';
import { type DType, dtypes } from '../tensor/dtype';
import { type Element, writeElement } from '../tensor/element';
import { Heap } from '../tensor/heap';
import { type Addresses, wrap } from '../tensor/index-map';
import { extentOf, type Layout, positionOf } from '../tensor/layout';
import { forEachCoordinate, type Shape, upTo } from '../tensor/shape';
import type { Tensor } from '../tensor/tensor';

export const heap = new Heap();

export function freeAll(): void {
  heap.collect({ references: () => {} });
}

/** A vector of `length` elements, whose bytes `fill` writes. */
export function vector(dtype: DType, length: number, fill: (bytes: Uint8Array) => void): Tensor {
  const tensor = heap.allocate(dtype, [length]);
  const address = tensor.storage.block.addressForWrite();
  fill(arena.views.u8.subarray(address, address + length * dtype.width));
  return tensor;
}

export function vectorOf(dtype: DType, elements: readonly Element[]): Tensor {
  return heap.fromElements(dtype, [elements.length], elements);
}

/** A copy of the tensor's whole storage, so that a test also sees what was written beside the view. */
export async function bytesOf({ storage: { block } }: Tensor): Promise<Uint8Array> {
  await complete(block.toHost());
  const address = block.address();
  return arena.views.u8.slice(address, address + block.byteLength);
}

export function elementsOf(tensor: Tensor): Promise<Element[]> {
  return complete(tensor.elements());
}

/** The storage position of each element, in row-major order. The index tensors must be on the host. */
export function positionsOf({ base, lookups }: Addresses): number[] {
  const positions: number[] = [];
  forEachCoordinate(base.shape, (coordinate) => {
    const shifts = lookups.map(
      ({ index, length, stride }) => wrap(index.at(coordinate) as number, length) * stride,
    );
    positions.push(shifts.reduce((sum, shift) => sum + shift, positionOf(base.layout, coordinate)));
  });
  return positions;
}

const LENGTHS = [1, 1, 2, 2, 3, 3, 4, 5, 7, 13, 33, 70, 1100];
const MAX_ELEMENTS = 5000;

/** Makes test data from a seed. */
export class Random {
  constructor(private state: number) {}

  /** A whole number in `[0, limit)`. */
  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x45d9f3b) >>> 0;
    return Math.floor((mixed / 2 ** 32) * limit);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Of rank 0 to 5, and now and then empty. */
  shape(): Shape {
    let room = MAX_ELEMENTS;
    const shape = upTo(this.below(6)).map(() => {
      const length = this.pick(LENGTHS.filter((length) => length <= room));
      room /= length;
      return length;
    });
    return shape.length > 0 && this.below(20) === 0 ? shape.with(this.below(shape.length), 0) : shape;
  }

  /** Permuted, stepped and reversed. With `repeats`, axes may also be broadcast or overlap like windows. */
  layout(shape: Shape, repeats: boolean): Layout {
    const order = upTo(shape.length);
    if (this.below(2)) order.forEach((_, i) => order.push(...order.splice(this.below(order.length - i), 1)));
    const strides = shape.map(() => 0);
    let span = 1;
    for (const axis of order.reverse()) {
      const step = this.pick([1, 1, 1, 1, -1, 2, -2]);
      const repeating = repeats && this.below(4) === 0;
      strides[axis] = repeating ? this.pick([0, 0, 1]) : step * span;
      if (!repeating) span *= Math.abs(step) * Math.max(shape[axis], 1);
    }
    const [start] = extentOf({ shape, strides, offset: 0 });
    return { shape, strides, offset: this.below(4) - start };
  }

  /** Random bits, unless `element` gives the values. The storage has a few elements to spare. */
  tensor(dtype: DType, layout: Layout, element?: () => Element): Tensor {
    const length = extentOf(layout)[1] + this.below(4);
    const tensor = vector(dtype, length, (bytes) => {
      for (let i = 0; i < bytes.length; i++) bytes[i] = this.below(dtype.kind === 'bool' ? 3 : 256);
    });
    const address = tensor.storage.block.address();
    for (let i = 0; element && i < length; i++) writeElement(dtype, address + i * dtype.width, element());
    return tensor.withLayout(layout);
  }

  input(dtype: DType, shape: Shape, element?: () => Element): Tensor {
    return this.tensor(dtype, this.layout(shape, true), element);
  }

  addresses(dtype: DType, shape: Shape): Addresses {
    const count = this.pick([0, 0, 1, 1, 1, 2, 3, 4, 9]);
    const lengths = upTo(count).map(() =>
      this.pick(count === 1 ? [1, 3, 40, 500] : [1, 2, 2, count > 4 ? 1 : 5]),
    );
    // The source has some of the result's short axes, as slices give, and the rest come only from the lookups.
    const own = shape.map((length) => (count === 0 || (length <= 13 && this.below(2)) ? length : 1));
    const source = this.tensor(dtype, this.layout([...own, ...lengths], true));
    const { strides, offset } = source.layout;
    return {
      base: source.withLayout({
        shape,
        strides: own.map((length, axis) => (length > 1 ? strides[axis] : 0)),
        offset,
      }),
      lookups: lengths.map((length, k) => ({
        index: this.input(
          this.pick([dtypes.int32, dtypes.int64]),
          shape,
          () => this.below(2 * length) - length,
        ),
        length,
        stride: strides[shape.length + k],
      })),
    };
  }
}

/** Checks a property on data from `runs` seeds, the same ones every time. */
export function forSeeds(runs: number, check: (random: Random) => Promise<void>): Promise<void> {
  const property = fc.asyncProperty(fc.noBias(fc.nat()), (seed) => check(new Random(seed)));
  return fc.assert(property.afterEach(freeAll), { seed: 2027, numRuns: runs, endOnFailure: true });
}
