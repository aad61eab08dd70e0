import { type Shape, sizeOf, upTo } from '../../engine/tensor/shape';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Box = Point & Size;

/** One level of nesting in one direction. A wrapped axis has two: across each row, and down the rows. */
export interface Track {
  readonly axis: number;
  readonly length: number;
  /** What one step adds to the axis's coordinate. */
  readonly weight: number;
  readonly pitch: number;
  /** The size of one item, without the gap after it. */
  readonly span: number;
}

export interface LayoutRequest {
  readonly shape: Shape;
  /** The distance from one cell to the next, before cells are widened for their text. */
  readonly pitch: number;
  /** Cells are widened to hold this many characters. */
  readonly textLength: number;
  /** How many leading axes are shown one slice at a time. */
  readonly steppers: number;
  readonly room: Size;
}

/** Where everything in a panel goes, whatever its size. `place` lists what is in view. */
export interface PanelLayout extends LayoutRequest {
  readonly cell: Size;
  /** Between neighbouring cells. */
  readonly gap: number;
  /** Zero when the cells are too small for numbers. */
  readonly fontSize: number;
  /** The axes from the outermost to the one that runs along a row of cells. */
  readonly order: readonly number[];
  /** Outermost first. There are as many of one as of the other. */
  readonly across: readonly Track[];
  readonly down: readonly Track[];
  /** Whether an axis continues on further rows. */
  readonly wraps: boolean;
  /** The first cell's place when nothing is scrolled. */
  readonly origin: Point;
  /** The room for the rulers, which do not scroll away. */
  readonly gutter: Point;
  /** The visible part, with its rulers. */
  readonly size: Size;
  /** How far it can scroll. */
  readonly overflow: Point;
}

export const SMALLEST_WITH_NUMBERS = 24;
/** The advance of the code font, in ems. */
export const CHARACTER_WIDTH = 0.6;
export const LABEL_FONT_SIZE = 10.5;
export const RULER_HEIGHT = 18;
export const LABEL_HEIGHT = 22;
export const FRAME_PADDING = 7;
export const SCROLLBAR = 12;
/** Room for a corner badge or a continuation mark. */
const RIGHT_MARGIN = 8;
const CONTINUATION_WIDTH = 12;
const BOTTOM_MARGIN = 4;
const MOST_CHANNELS = 4;
/** A vector's cells without numbers stay this tall, or its rulers would outweigh them. */
const BAR_HEIGHT = 16;

export function labelWidth(text: string): number {
  return text.length * CHARACTER_WIDTH * LABEL_FONT_SIZE;
}

function extentOf({ length, pitch, span }: Track): number {
  return (length - 1) * pitch + span;
}

/** The room left beside a cell's text, both sides together. */
export function textPadding(pitch: number): number {
  return pitch >= 30 ? 10 : 6;
}

function cellOf({ shape, pitch, textLength }: LayoutRequest): { cell: Size; gap: number; fontSize: number } {
  if (pitch < SMALLEST_WITH_NUMBERS) {
    const gap = pitch >= 6 ? 1 : 0;
    const height = shape.length === 1 ? BAR_HEIGHT : pitch - gap;
    return { cell: { width: pitch - gap, height }, gap, fontSize: 0 };
  }
  const fontSize = Math.min(textLength > 3 ? 11.5 : 13.5, 4.5 + pitch / 4);
  const width = Math.max(pitch - 2, Math.ceil(textLength * CHARACTER_WIDTH * fontSize) + textPadding(pitch));
  return { cell: { width, height: pitch - 2 }, gap: 2, fontSize };
}

/** Rows of a vector start at round numbers. Rows of blocks are as even as they can be. */
function itemsPerRow(length: number, most: number, isVector: boolean): number {
  if (length <= most) return length;
  if (!isVector) return Math.ceil(length / Math.ceil(length / most));
  const unit = [100, 50, 10, 5, 1].find((round) => round <= most)!;
  return most - (most % unit);
}

/** Too large for numbers, a height x width x channels tensor would be a row of slivers. It gets a plane per channel. */
function isInPlanes({ shape, steppers, pitch }: LayoutRequest): boolean {
  if (shape.length - steppers < 3 || pitch >= SMALLEST_WITH_NUMBERS) return false;
  const [width, channels] = shape.slice(-2);
  return channels <= MOST_CHANNELS && width > MOST_CHANNELS;
}

/** Axis -1 runs across and axis -2 down, and so on outward by turns. An axis left without a partner may wrap. */
export function layoutPanel(request: LayoutRequest): PanelLayout {
  const { shape, steppers, room, pitch } = request;
  const { cell, gap, fontSize } = cellOf(request);
  const drawn = shape.length - steppers;
  // An axis of length 0 takes the room of one item, which is left blank.
  const lengths = shape.map((length) => Math.max(1, length));
  const inPlanes = isInPlanes(request);
  const order = upTo(shape.length);
  if (inPlanes) order.splice(-2, 0, order.pop()!);
  const gutterX = drawn >= 2 ? Math.ceil(labelWidth(String(lengths[order.at(-2)!] - 1))) + 10 : 4;
  const padding = drawn >= 5 ? FRAME_PADDING : 0;
  const blockGap = Math.max(inPlanes ? 10 : 3, Math.round(pitch / 2));
  const gaps = [
    { x: gap, y: drawn === 1 ? RULER_HEIGHT + 4 : gap },
    { x: blockGap, y: LABEL_HEIGHT + 4 },
    { x: 2 * padding + blockGap, y: LABEL_HEIGHT + 2 * padding + 6 },
  ];

  const across: Track[] = [];
  const down: Track[] = [];
  let { width, height } = cell;
  let wraps = false;
  for (let level = shape.length - 1; level >= steppers; level -= 2) {
    const [axis, rowAxis] = [order[level], order[level - 1]];
    const space = gaps[across.length];
    const column = { axis, length: lengths[axis], weight: 1, pitch: width + space.x, span: width };
    const row = { axis: rowAxis, length: lengths[rowAxis], weight: 1, pitch: height + space.y, span: height };
    if (level === steppers) {
      const free = room.width - gutterX - 2 * padding - RIGHT_MARGIN + space.x;
      const reserved =
        drawn === 1 && column.length * column.pitch > free ? CONTINUATION_WIDTH + SCROLLBAR : 0;
      const most = Math.max(1, Math.floor((free - reserved) / column.pitch));
      column.length = itemsPerRow(lengths[axis], most, drawn === 1);
      Object.assign(row, { axis, length: Math.ceil(lengths[axis] / column.length), weight: column.length });
      wraps = row.length > 1;
    }
    across.unshift(column);
    down.unshift(row);
    [width, height] = [extentOf(column), extentOf(row)];
  }

  const origin = { x: gutterX + padding, y: RULER_HEIGHT + padding };
  const isLabelled = drawn >= 3 || drawn === 0;
  const whole = {
    width: origin.x + width + padding + RIGHT_MARGIN + (drawn === 1 && wraps ? CONTINUATION_WIDTH : 0),
    height: origin.y + height + padding + (isLabelled ? LABEL_HEIGHT : BOTTOM_MARGIN),
  };
  const fits = whole.width <= room.width && whole.height <= room.height;
  const size = {
    width: Math.min(whole.width, fits ? room.width : room.width - SCROLLBAR),
    height: Math.min(whole.height, room.height),
  };
  const gutter = { x: gutterX, y: drawn === 1 ? 0 : RULER_HEIGHT };
  const overflow = { x: whole.width - size.width, y: whole.height - size.height };
  return { ...request, cell, gap, fontSize, order, across, down, wraps, origin, gutter, size, overflow };
}

export function scrolls({ overflow }: PanelLayout): boolean {
  return overflow.x > 0 || overflow.y > 0;
}

/** With its scrollbars. */
export function outerSize({ size, overflow }: PanelLayout): Size {
  return {
    width: size.width + (overflow.y > 0 ? SCROLLBAR : 0),
    height: size.height + (overflow.x > 0 ? SCROLLBAR : 0),
  };
}

export function isEmpty({ shape }: { readonly shape: Shape }): boolean {
  return sizeOf(shape) === 0;
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function overlapOf(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
