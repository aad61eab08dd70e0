import { type Coordinate, sameShape, type Shape, sizeOf, upTo } from './shape';

/** Where each element lies in its storage. Strides and offset count elements, not bytes. */
export interface Layout {
  readonly shape: Shape;
  readonly strides: readonly number[];
  readonly offset: number;
}

/** Axes from the one that varies slowest in memory to the one that varies fastest. */
export type AxisOrder = readonly number[];

export function denseLayout(shape: Shape, order: AxisOrder = upTo(shape.length)): Layout {
  const strides = new Array<number>(shape.length);
  let stride = 1;
  for (let i = order.length - 1; i >= 0; i--) {
    strides[order[i]] = stride;
    stride *= shape[order[i]] || 1;
  }
  return { shape, strides, offset: 0 };
}

/** Whether the elements fill a gapless run of storage when taken in `order`. */
export function isDense({ shape, strides }: Layout, order: AxisOrder = upTo(shape.length)): boolean {
  const dense = denseLayout(shape, order).strides;
  return sizeOf(shape) === 0 || shape.every((length, axis) => length === 1 || strides[axis] === dense[axis]);
}

export function positionOf({ strides, offset }: Layout, coordinate: Coordinate): number {
  let position = offset;
  for (let axis = 0; axis < strides.length; axis++) position += coordinate[axis] * strides[axis];
  return position;
}

/** The storage positions that a layout can touch lie in `[start, end)`. */
export function extentOf({ shape, strides, offset }: Layout): [start: number, end: number] {
  if (sizeOf(shape) === 0) return [0, 0];
  let [first, last] = [offset, offset];
  shape.forEach((length, axis) => {
    const reach = (length - 1) * strides[axis];
    if (reach < 0) first += reach;
    else last += reach;
  });
  return [first, last + 1];
}

/** Repeats a layout over `shape`, to which it must broadcast. */
export function broadcastLayout(layout: Layout, shape: Shape): Layout {
  const lead = shape.length - layout.shape.length;
  const strides = shape.map((_, axis) =>
    axis < lead || layout.shape[axis - lead] === 1 ? 0 : layout.strides[axis - lead],
  );
  return { shape, strides, offset: layout.offset };
}

/** Undoes a broadcast: axes that repeat one element shrink to length 1. */
export function withoutRepeats(layout: Layout): Layout {
  const shape = layout.shape.map((length, axis) =>
    layout.strides[axis] === 0 ? Math.min(length, 1) : length,
  );
  return { ...layout, shape };
}

export function sameLayout(a: Layout, b: Layout): boolean {
  return a.offset === b.offset && sameShape(a.shape, b.shape) && sameShape(a.strides, b.strides);
}

export function permuteLayout({ shape, strides, offset }: Layout, axes: readonly number[]): Layout {
  return { shape: axes.map((axis) => shape[axis]), strides: axes.map((axis) => strides[axis]), offset };
}

/** The same elements in the same row-major order under a new shape, if fixed strides can reach them. */
export function reshapeLayout(layout: Layout, shape: Shape): Layout | undefined {
  if (isDense(layout)) return { ...denseLayout(shape), offset: layout.offset };
  const old = permuteLayout(
    layout,
    upTo(layout.shape.length).filter((axis) => layout.shape[axis] !== 1),
  );
  const strides: number[] = [];
  let oldAxis = 0;
  // Pair off the shortest runs of old and new axes that hold as many elements as each other.
  while (oldAxis < old.shape.length) {
    const first = strides.length;
    let last = first;
    let [oldSize, newSize] = [old.shape[oldAxis], shape[last]];
    while (oldSize !== newSize) {
      if (newSize < oldSize) {
        newSize *= shape[++last];
      } else {
        oldSize *= old.shape[++oldAxis];
        if (old.strides[oldAxis - 1] !== old.strides[oldAxis] * old.shape[oldAxis]) return undefined;
      }
    }
    const innermost = old.strides[oldAxis++];
    strides.push(...denseLayout(shape.slice(first, last + 1)).strides.map((stride) => stride * innermost));
  }
  while (strides.length < shape.length) strides.push(strides.at(-1) ?? 1);
  return { shape, strides, offset: layout.offset };
}
