import { type Coordinate, ravel, upTo } from '../../engine/tensor/shape';
import {
  type Box,
  contains,
  FRAME_PADDING,
  grown,
  isEmpty,
  LABEL_HEIGHT,
  labelWidth,
  type PanelLayout,
  type Point,
  RULER_HEIGHT,
  type Track,
} from './layout';
import { cellArea, type Viewport } from './viewport';

export interface PlacedCell extends Box {
  readonly position: number;
}

/** One position on a ruler. Where they are dense, only some are numbered. */
export interface Tick extends Box {
  readonly axis: number;
  readonly index: number;
  readonly side: 'top' | 'left';
  readonly isNumbered: boolean;
}

/** A piece of a block's label, such as the `1` of `x[1]`. */
export interface LabelPart extends Box {
  readonly text: string;
  readonly axis?: number;
}

/** One matrix, or one row of a vector. */
export interface Block extends Box {
  readonly label: readonly LabelPart[];
  /** For a row of a vector, whether another follows. */
  readonly continues: boolean;
}

/** All that is in view in a panel. The canvas, hit-testing and the accessible grid are made from it. */
export interface Scene {
  /** In row-major order. */
  readonly cells: readonly PlacedCell[];
  readonly ticks: readonly Tick[];
  readonly blocks: readonly Block[];
  readonly frames: readonly Box[];
}

/** A column or row of cells, or of blocks, and its share of their coordinates. */
interface Lane {
  readonly at: number;
  readonly coordinate: Coordinate;
  /** On the innermost of its tracks. */
  readonly index: number;
}

function lanesOf(tracks: readonly Track[], start: Lane, from: number, to: number): Lane[] {
  let lanes = [start];
  for (const { axis, length, weight, pitch, span } of tracks) {
    lanes = lanes.flatMap(({ at, coordinate }) => {
      const inner: Lane[] = [];
      const first = Math.max(0, Math.floor((from - at - span) / pitch) + 1);
      for (let index = first; index < length && at + index * pitch < to; index++) {
        const moved = coordinate.with(axis, coordinate[axis] + index * weight);
        inner.push({ at: at + index * pitch, coordinate: moved, index });
      }
      return inner;
    });
  }
  return lanes;
}

/** The smallest of 1, 2, 5, 10, 20 and so on whose multiple of `pitch` is at least `needed`. */
function roundStep(needed: number, pitch: number): number {
  for (let power = 1; ; power *= 10) {
    const step = [power, 2 * power, 5 * power].find((candidate) => candidate * pitch >= needed);
    if (step) return step;
  }
}

type Spot = Point & { readonly coordinate: Coordinate; readonly column: number; readonly row: number };

/** The visible items of one level: 0 for cells, 1 for matrices, 2 for grids of matrices. */
function spotsOf(layout: PanelLayout, viewport: Viewport, level: number): Spot[] {
  const { shape, origin, across, down } = layout;
  const area = cellArea(layout);
  const depth = across.length - level;
  const top = {
    at: origin.y - viewport.y,
    coordinate: shape.map((_, axis) => viewport.slice[axis] ?? 0),
    index: 0,
  };
  const left = { at: origin.x - viewport.x, coordinate: shape.map(() => 0), index: 0 };
  const columns = lanesOf(across.slice(0, depth), left, area.x, area.x + area.width);
  return lanesOf(down.slice(0, depth), top, area.y, area.y + area.height).flatMap((row) =>
    columns.flatMap((column) => {
      const coordinate = row.coordinate.map((at, axis) => at + column.coordinate[axis]);
      const isPastEnd = coordinate.some((at, axis) => at > 0 && at >= shape[axis]);
      return isPastEnd ? [] : [{ x: column.at, y: row.at, coordinate, column: column.index, row: row.index }];
    }),
  );
}

function ticksOf(layout: PanelLayout, spots: Spot[]): Tick[] {
  const { shape, steppers, cell, order, across, down, gutter } = layout;
  if (shape.length === 0) return [];
  const isVector = shape.length - steppers === 1;
  const [columns, rows] = [across.at(-1)!, down.at(-1)!];
  const widest = labelWidth(String(Math.max(0, shape[columns.axis] - 1)));
  const spacing = layout.fontSize > 0 ? 6 : isVector ? 60 : 12;
  const [columnStep, rowStep] = [roundStep(widest + spacing, columns.pitch), roundStep(18, rows.pitch)];
  // A row of narrow blocks would be numbered 0 0 0, so the first one speaks for all.
  const areBlocksNarrow = across.length > 1 && columnStep >= columns.length && layout.fontSize === 0;
  const ticks: Tick[] = [];
  for (const { x, y, coordinate, column, row } of spots) {
    if (isVector || y === spots[0].y) {
      const isNumbered = column % columnStep === 0 && (!areBlocksNarrow || coordinate[order.at(-3)!] === 0);
      const box = { x, y: isVector ? y - RULER_HEIGHT : 0, width: cell.width, height: RULER_HEIGHT };
      ticks.push({ ...box, axis: columns.axis, index: coordinate[columns.axis], side: 'top', isNumbered });
    }
    if (!isVector && x === spots[0].x) {
      const box = { x: 0, y, width: gutter.x, height: cell.height };
      ticks.push({ ...box, axis: rows.axis, index: row, side: 'left', isNumbered: row % rowStep === 0 });
    }
  }
  return ticks.filter(({ axis }) => shape[axis] > 0);
}

/** The shortest label has only the axes that are drawn. Steppers tell the others. */
const MOST_LABELLED_AXES = 4;

type Wording = readonly { readonly text: string; readonly axis?: number }[];

function wordingWidth(wording: Wording): number {
  return labelWidth(wording.map(({ text }) => text).join(''));
}

/** Ways to name the block that has `coordinate` on the `outer` axes, from the fullest to the shortest. */
function wordingsOf(name: string, outer: readonly number[], coordinate: Coordinate): Wording[] {
  const joined = (axes: readonly number[], separator: string): Wording =>
    axes.flatMap((axis, i) => [
      ...(i > 0 ? [{ text: separator }] : []),
      outer.includes(axis) ? { text: String(coordinate[axis]), axis } : { text: ':' },
    ]);
  const bracketed = (prefix: string, separator: string): Wording => [
    { text: `${prefix}[` },
    ...joined(upTo(Math.max(-1, ...outer) + 1), separator),
    { text: ']' },
  ];
  return [
    bracketed(name, ', '),
    bracketed(name, ','),
    bracketed('', ','),
    joined(outer.slice(-MOST_LABELLED_AXES), ','),
  ];
}

function labelUnder(block: Box, wording: Wording): LabelPart[] {
  let x = block.x + (block.width - wordingWidth(wording)) / 2;
  return wording.map((part) => {
    const width = labelWidth(part.text);
    x += width;
    return { ...part, x: x - width, y: block.y + block.height, width, height: LABEL_HEIGHT };
  });
}

function blocksOf(layout: PanelLayout, viewport: Viewport, name: string, cells: Spot[]): Block[] {
  const { shape, steppers, cell, order, across, down } = layout;
  const drawn = shape.length - steppers;
  if (drawn === 0) {
    const box = { ...layout.origin, ...cell };
    return [{ ...box, label: labelUnder(box, [{ text: '()' }]), continues: false }];
  }
  const [columns, rows] = [across.at(-1)!, down.at(-1)!];
  const width = (columns.length - 1) * columns.pitch + cell.width;
  if (drawn === 1) {
    return cells
      .filter(({ column }) => column === 0)
      .map(({ x, y, row }) => ({
        x,
        y,
        width,
        height: cell.height,
        label: [],
        continues: row < rows.length - 1,
      }));
  }
  const size = { width, height: (rows.length - 1) * rows.pitch + cell.height };
  const outer = order.slice(0, -2);
  const isLabelled = drawn > 2 && outer.every((axis) => shape[axis] > 0);
  const pitch = across.at(-2)?.pitch ?? width;
  const widths = wordingsOf(
    name,
    outer,
    shape.map((length) => length - 1),
  ).map((wording) => wordingWidth(wording) + 6);
  const fitting = widths.findIndex((needed) => needed <= pitch);
  const step = roundStep(widths.at(fitting)!, pitch);
  return spotsOf(layout, viewport, 1).map(({ x, y, coordinate, column }) => {
    const box = { x, y, ...size };
    const wording = wordingsOf(name, outer, coordinate).at(fitting)!;
    const label = isLabelled && column % step === 0 ? labelUnder(box, wording) : [];
    return { ...box, label, continues: false };
  });
}

function framesOf(layout: PanelLayout, viewport: Viewport): Box[] {
  const { across, down } = layout;
  if (across.length < 3) return [];
  const size = { width: across[0].span, height: down[0].span + LABEL_HEIGHT - FRAME_PADDING };
  return spotsOf(layout, viewport, 2).map(({ x, y }) => grown({ x, y, ...size }, FRAME_PADDING));
}

/** `name` is the tensor's, for labels such as `x[0]`. */
export function place(layout: PanelLayout, viewport: Viewport, name: string): Scene {
  const spots = spotsOf(layout, viewport, 0);
  const { width, height } = layout.cell;
  const cells = (isEmpty(layout) ? [] : spots)
    .map(({ x, y, coordinate }) => ({ x, y, width, height, position: ravel(coordinate, layout.shape) }))
    .sort((a, b) => a.position - b.position);
  return {
    cells,
    ticks: ticksOf(layout, spots),
    blocks: blocksOf(layout, viewport, name, spots),
    frames: framesOf(layout, viewport),
  };
}

/** A cell, or else the axis whose ruler or label is there. Gaps between neighbours belong to the nearer. */
export function hitTest(
  layout: PanelLayout,
  scene: Scene,
  point: Point,
): { position?: number; axis?: number } {
  const isUnder = (box: Box): boolean => contains(grown(box, layout.gap / 2), point);
  const cell = contains(cellArea(layout), point) ? scene.cells.find(isUnder) : undefined;
  if (cell) return { position: cell.position };
  const tick = scene.ticks.find(isUnder);
  if (tick) return { axis: tick.axis };
  const label = scene.blocks.find((block) => block.label.some(isUnder))?.label ?? [];
  const numbers = label.filter((part) => part.axis !== undefined);
  return { axis: (numbers.find((part) => point.x < part.x + part.width) ?? numbers.at(-1))?.axis };
}
