import { type Coordinate, ravel, sameShape, sizeOf, unravel } from '../../engine/tensor/shape';
import { type Box, centreOf, clamp, contains, type PanelLayout, type Point, type Track } from './layout';

/** Which part of a panel is in view: how far it is scrolled, and where its steppers stand. */
export interface Viewport extends Point {
  readonly slice: Coordinate;
}

export function homeViewport({ shape, steppers }: PanelLayout): Viewport {
  return { x: 0, y: 0, slice: shape.slice(0, steppers).fill(0) };
}

function indexOn({ axis, weight, length }: Track, coordinate: Coordinate): number {
  return Math.floor(coordinate[axis] / weight) % length;
}

function offsetOn(tracks: readonly Track[], coordinate: Coordinate): number {
  return tracks.reduce((offset, track) => offset + indexOn(track, coordinate) * track.pitch, 0);
}

/** Where a cell is, or would be if the panel were larger and its steppers were on it. */
export function boxOf(layout: PanelLayout, viewport: Point, position: number): Box {
  const coordinate = unravel(position, layout.shape);
  return {
    x: layout.origin.x + offsetOn(layout.across, coordinate) - viewport.x,
    y: layout.origin.y + offsetOn(layout.down, coordinate) - viewport.y,
    ...layout.cell,
  };
}

/** The part of the panel that the rulers leave to the cells. */
export function cellArea({ gutter, size }: PanelLayout): Box {
  return { ...gutter, width: size.width - gutter.x, height: size.height - gutter.y };
}

export function sliceOf({ shape, steppers }: PanelLayout, position: number): Coordinate {
  return unravel(position, shape).slice(0, steppers);
}

export function isInView(layout: PanelLayout, viewport: Viewport, position: number): boolean {
  return (
    sameShape(sliceOf(layout, position), viewport.slice) &&
    contains(cellArea(layout), centreOf(boxOf(layout, viewport, position)))
  );
}

/** The point of the cell area that is nearest to a cell. */
export function nearestPoint(layout: PanelLayout, viewport: Viewport, position: number): Point {
  const { x, y } = centreOf(boxOf(layout, viewport, position));
  const { gutter, size } = layout;
  return { x: clamp(x, gutter.x, size.width), y: clamp(y, gutter.y, size.height) };
}

/** `nearest` scrolls as little as it can. `start` puts a hidden cell near the top left, with some context. */
export function viewportShowing(
  layout: PanelLayout,
  from: Viewport,
  position: number,
  alignment: 'nearest' | 'start',
): Viewport {
  const { origin, size, overflow, across, down } = layout;
  const box = boxOf(layout, { x: 0, y: 0 }, position);
  const scroll = (side: 'x' | 'y', length: 'width' | 'height', pitch = 0): number => {
    const [least, most] = [box[side] + box[length] + 4 - size[length], box[side] - origin[side]];
    const nearest = clamp(from[side], least, most);
    const wanted =
      alignment === 'nearest' || nearest === from[side] ? nearest : Math.max(least, most - pitch);
    return clamp(wanted, 0, overflow[side]);
  };
  return {
    x: scroll('x', 'width', across.at(-1)?.pitch),
    y: scroll('y', 'height', down.at(-1)?.pitch),
    slice: sliceOf(layout, position),
  };
}

/** The cell `steps` further along the tracks of one direction, passing from block to block. */
function neighbour(
  { shape }: PanelLayout,
  tracks: readonly Track[],
  position: number,
  steps: number,
): number {
  const coordinate = unravel(position, shape);
  const lengths = tracks.map((track) => track.length);
  const from = tracks.map((track) => indexOn(track, coordinate));
  const to = unravel(clamp(ravel(from, lengths) + steps, 0, sizeOf(lengths) - 1), lengths);
  tracks.forEach(({ axis, weight }, level) => (coordinate[axis] += (to[level] - from[level]) * weight));
  return ravel(
    coordinate.map((at, axis) => Math.min(at, shape[axis] - 1)),
    shape,
  );
}

/** Where a key takes the cursor, or `undefined` if it is not a key that moves it. */
export function afterKey(layout: PanelLayout, position: number, key: string): number | undefined {
  const { shape, order, across, down, size } = layout;
  const last = sizeOf(shape) - 1;
  const sideways = (steps: number): number =>
    shape.length === 1 ? clamp(position + steps, 0, last) : neighbour(layout, across, position, steps);
  const page = (steps: number): number => {
    if (shape.length < 3)
      return neighbour(layout, down, position, steps * Math.floor(size.height / (down[0]?.pitch ?? 1)));
    const next = position + steps * sizeOf(shape.slice(order.at(-3)! + 1));
    return next < 0 || next > last ? position : next;
  };
  switch (key) {
    case 'ArrowLeft':
      return sideways(-1);
    case 'ArrowRight':
      return sideways(1);
    case 'ArrowUp':
      return neighbour(layout, down, position, -1);
    case 'ArrowDown':
      return neighbour(layout, down, position, 1);
    case 'PageUp':
      return page(-1);
    case 'PageDown':
      return page(1);
    case 'Home':
      return 0;
    case 'End':
      return last;
  }
}
