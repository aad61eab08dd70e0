export type Shape = readonly number[];
export type Coordinate = readonly number[];

export function sizeOf(shape: Shape): number {
  let size = 1;
  for (const length of shape) size *= length;
  return size;
}

export function sameShape(a: Shape, b: Shape): boolean {
  return a.length === b.length && a.every((length, axis) => length === b[axis]);
}

/** As Python prints the tuple: `()`, `(3,)`, `(2, 3)`. */
export function formatShape(shape: Shape): string {
  return shape.length === 1 ? `(${shape[0]},)` : `(${shape.join(', ')})`;
}

/** `[0, 1, ..., count - 1]` */
export function upTo(count: number): number[] {
  const numbers = [];
  for (let i = 0; i < count; i++) numbers.push(i);
  return numbers;
}

/** `undefined` if the shapes do not broadcast. */
export function broadcastShapes(shapes: readonly Shape[]): Shape | undefined {
  const rank = Math.max(0, ...shapes.map((shape) => shape.length));
  const common = new Array<number>(rank).fill(1);
  for (const shape of shapes) {
    for (const [axis, length] of shape.entries()) {
      const aligned = axis + rank - shape.length;
      if (common[aligned] === 1) common[aligned] = length;
      else if (length !== 1 && length !== common[aligned]) return undefined;
    }
  }
  return common;
}

export function broadcastsTo(shape: Shape, target: Shape): boolean {
  const lead = target.length - shape.length;
  return lead >= 0 && shape.every((length, axis) => length === 1 || length === target[axis + lead]);
}

/** The position of a coordinate in row-major order. */
export function ravel(coordinate: Coordinate, shape: Shape): number {
  let position = 0;
  for (let axis = 0; axis < shape.length; axis++) position = position * shape[axis] + coordinate[axis];
  return position;
}

export function unravel(position: number, shape: Shape): number[] {
  const coordinate = new Array<number>(shape.length);
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    coordinate[axis] = position % shape[axis];
    position = (position - coordinate[axis]) / shape[axis];
  }
  return coordinate;
}

/** Visits a shape in row-major order. The array passed to `visit` is reused. */
export function forEachCoordinate(
  shape: Shape,
  visit: (coordinate: Coordinate, position: number) => void,
): void {
  const coordinate = shape.map(() => 0);
  const size = sizeOf(shape);
  for (let position = 0; position < size; position++) {
    visit(coordinate, position);
    for (let axis = shape.length - 1; axis >= 0 && ++coordinate[axis] === shape[axis]; axis--) {
      coordinate[axis] = 0;
    }
  }
}
