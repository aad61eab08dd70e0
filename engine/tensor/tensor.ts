import type { Holder, Visit } from '../python/reachability';
import type { Task } from '../python/task';
import type { DType } from './dtype';
import { type Element, readElement } from './element';
import { broadcastLayout, extentOf, type Layout, positionOf } from './layout';
import { type Coordinate, forEachCoordinate, type Shape, sizeOf } from './shape';
import type { Storage } from './storage';

/** An immutable view of mutable storage. */
export class Tensor implements Holder {
  constructor(
    readonly storage: Storage,
    readonly layout: Layout,
    readonly dtype: DType,
  ) {}

  get shape(): Shape {
    return this.layout.shape;
  }

  get rank(): number {
    return this.layout.shape.length;
  }

  get size(): number {
    return sizeOf(this.layout.shape);
  }

  withLayout(layout: Layout): Tensor {
    return new Tensor(this.storage, layout, this.dtype);
  }

  broadcastTo(shape: Shape): Tensor {
    return this.withLayout(broadcastLayout(this.layout, shape));
  }

  /** The bytes of its storage that it can touch lie in `[start, end)`. */
  byteExtent(): [start: number, end: number] {
    const [start, end] = extentOf(this.layout);
    return [start * this.dtype.width, end * this.dtype.width];
  }

  /** Compares extents only, so interleaved views also count. */
  mayOverlap(other: Tensor): boolean {
    if (this.storage !== other.storage) return false;
    const [[start, end], [otherStart, otherEnd]] = [this.byteExtent(), other.byteExtent()];
    return start < otherEnd && otherStart < end;
  }

  /** The storage must be on the host. */
  at(coordinate: Coordinate): Element {
    const offset = positionOf(this.layout, coordinate) * this.dtype.width;
    return readElement(this.dtype, this.storage.block.address() + offset);
  }

  /** All elements, in row-major order. */
  *elements(): Task<Element[]> {
    yield* this.storage.block.toHost();
    const elements: Element[] = [];
    forEachCoordinate(this.shape, (coordinate) => elements.push(this.at(coordinate)));
    return elements;
  }

  references(visit: Visit): void {
    visit(this.storage);
  }
}
