import type { OperationView } from '../../engine/notebook/picture/views';
import { clipped, faded, fadeOut, fillBox, type Pen, strokeBox } from './canvas';
import { shorten } from './cell-text';
import type { Sheet } from './drawing';
import {
  type Box,
  centreOf,
  CHARACTER_WIDTH,
  contains,
  grown,
  isEmpty,
  LABEL_FONT_SIZE,
  labelWidth,
  overlapOf,
  type PanelLayout,
  scrolls,
  textPadding,
} from './layout';
import type { Palette, Swatch } from './palette';
import type { Tick } from './scene';

const UNHIT_OPACITY = 0.55;
const TINT_OPACITY = 0.16;
const SMALLEST_FONT = 8;
const FADE_WIDTH = 32;
const FADE_HEIGHT = 16;

/** A 0-d tensor's cell is round, so that it cannot be taken for a vector or matrix of one element. */
export function cornerRadius({ shape, cell, fontSize }: PanelLayout): number {
  if (shape.length === 0) return cell.height / 2;
  return fontSize > 0 ? 5 : cell.width >= 9 ? 2 : 0;
}

/** Cells are cut off at a ruler only once they have scrolled under it. Until then a badge may overlap it. */
export function clipOf({ layout: { gutter, size }, viewport }: Sheet): Box {
  const [x, y] = [viewport.x > 0 ? gutter.x : 0, viewport.y > 0 ? gutter.y : 0];
  return { x, y, width: size.width - x, height: size.height - y };
}

function hitCells({ scene, data }: Sheet): Box[] {
  return scene.cells.filter((_, i) => data?.counts[i]);
}

/** The ticks with something selected in line with them, be it scrolled out of view. */
function hitTicks(sheet: Sheet): Set<Tick> {
  const { scene, data, layout } = sheet;
  const seen = layout.shape.map(() => 0);
  const onAxis = scene.ticks.filter(({ axis }) => data?.stretchesHit[axis][seen[axis]++]);
  if (scrolls(layout) || isEmpty(layout)) return new Set(onAxis);
  const cells = hitCells(sheet);
  const [columns, rows] = [new Set(cells.map(({ x }) => x)), new Set(cells.map(({ y }) => y))];
  return new Set(onAxis.filter(({ side, x, y }) => (side === 'top' ? columns.has(x) : rows.has(y))));
}

/** Marks the elements that are read or written more than once. */
export function paintBadges(pen: Pen, palette: Palette, sheet: Sheet): void {
  const { scene, data, layout, panel } = sheet;
  if (!data || layout.fontSize === 0 || panel.role === 'before') return;
  clipped(pen, clipOf(sheet), () => {
    pen.font = `700 9.5px ${palette.font}`;
    scene.cells.forEach((cell, i) => {
      if (data.counts[i] < 2) return;
      const text = `×${shorten(String(data.counts[i]), 4)}`;
      const width = Math.ceil(pen.measureText(text).width) + 7;
      const badge = { x: cell.x + cell.width + 3 - width, y: cell.y - 5, width, height: 14 };
      fillBox(pen, grown(badge, 1), 8, palette.card);
      fillBox(pen, badge, 7, palette.ink);
      pen.fillStyle = palette.card;
      pen.fillText(text, centreOf(badge).x, centreOf(badge).y + 0.5);
    });
  });
}

/** Paints a panel at rest. What changes with the pointer is on the overlay. */
export class SheetPainter {
  constructor(
    private readonly pen: Pen,
    private readonly palette: Palette,
    private readonly view: OperationView,
    private readonly sheet: Sheet,
  ) {}

  paint(): void {
    const { pen, palette, sheet } = this;
    for (const frame of sheet.scene.frames) strokeBox(pen, frame, 9, palette.strongLine);
    clipped(pen, clipOf(sheet), () => {
      if (isEmpty(sheet.layout)) this.paintEmptyBlocks();
      sheet.scene.cells.forEach((cell, i) => this.paintCell(cell, i));
      this.paintLabels();
    });
    this.paintRulers();
    paintBadges(pen, palette, sheet);
    this.fadeCutEdges();
  }

  /** Says that there is more, and that a number cut by the edge is not whole. */
  private fadeCutEdges(): void {
    const { layout, viewport } = this.sheet;
    const { size, overflow } = layout;
    if (viewport.x < overflow.x) fadeOut(this.pen, size, { x: FADE_WIDTH, y: 0 });
    if (viewport.y < overflow.y) fadeOut(this.pen, size, { x: 0, y: FADE_HEIGHT });
  }

  private setFont(size: number, weight = 400): void {
    this.pen.font = `${weight} ${size}px ${this.palette.font}`;
  }

  private write(text: string, box: Box, colour: string): void {
    const { x, y } = centreOf(box);
    this.pen.fillStyle = colour;
    this.pen.fillText(text, x, y + 1);
  }

  private swatchOf(i: number): Swatch {
    const { palette, view } = this;
    const { panel, data } = this.sheet;
    if (panel.role === 'index') {
      const hue = palette.axes[view.terms[panel.term!].hue ?? 0];
      return { fill: hue, text: hue };
    }
    if (view.kind === 'write') return panel.role === 'before' ? palette.writeSoft : palette.write;
    return palette.origins[Math.round(data!.origins[i] * (palette.origins.length - 1))];
  }

  private paintCell(cell: Box, i: number): void {
    const { pen, palette } = this;
    const { layout, data, panel } = this.sheet;
    const radius = cornerRadius(layout);
    const swatch = data?.counts[i] ? this.swatchOf(i) : undefined;
    if (swatch) {
      const opacity = panel.role !== 'index' ? 1 : layout.fontSize > 0 ? TINT_OPACITY : 0.7;
      faded(pen, opacity, () => fillBox(pen, cell, radius, swatch.fill));
    } else if (layout.fontSize > 0) {
      strokeBox(pen, cell, radius, palette.line);
    } else {
      faded(pen, 0.7, () => fillBox(pen, cell, radius, palette.line));
    }
    if (data?.texts) this.paintText(data.texts[i], cell, swatch);
  }

  /** An integer is squeezed if that shows it whole, since its last digits are what tell it from its neighbours. */
  private paintText(exact: string, cell: Box, swatch: Swatch | undefined): void {
    const { layout, panel, viewport } = this.sheet;
    const { fontSize } = layout;
    const ems = (cell.width - textPadding(layout.pitch)) / CHARACTER_WIDTH;
    const isKept = /^-?\d+$/.test(exact) && exact.length * SMALLEST_FONT <= ems;
    const text =
      panel.dtype === 'bool' ? exact[0] : isKept ? exact : shorten(exact, Math.floor(ems / fontSize));
    this.setFont(Math.min(fontSize, ems / text.length), swatch ? 500 : 400);
    // Without its first digits, which are under the ruler, it would read as another number.
    const isCut = viewport.x > 0 && cell.x + textPadding(layout.pitch) / 2 < layout.gutter.x;
    faded(this.pen, isCut ? 0.3 : 1, () => this.write(text, cell, swatch?.text ?? this.palette.muted));
  }

  private paintEmptyBlocks(): void {
    const { pen, palette, sheet } = this;
    this.setFont(LABEL_FONT_SIZE);
    for (const whole of sheet.scene.blocks) {
      // A browser gives up on the dashes of a very long line.
      const block = overlapOf(whole, grown({ x: 0, y: 0, ...sheet.layout.size }, 8));
      pen.setLineDash([3, 4]);
      strokeBox(pen, block, 5, palette.muted);
      pen.setLineDash([]);
      if (block.width > labelWidth('empty') && block.height > LABEL_FONT_SIZE)
        this.write('empty', block, palette.muted);
    }
  }

  private paintLabels(): void {
    const { pen, palette } = this;
    const { scene, panel } = this.sheet;
    const hits = hitCells(this.sheet);
    for (const block of scene.blocks) {
      const isHit = block.label.length > 0 && hits.some((cell) => contains(block, cell));
      this.setFont(LABEL_FONT_SIZE, isHit ? 700 : 400);
      for (const part of block.label) {
        const colour = part.axis === undefined ? palette.ink : palette.axes[panel.axes[part.axis].hue];
        faded(pen, isHit ? 1 : UNHIT_OPACITY, () => this.write(part.text, part, colour));
      }
      if (block.continues) this.paintContinuation(block.x + block.width + 5, block.y + block.height / 2);
    }
  }

  /** A hooked arrow that leads back to the next row. */
  private paintContinuation(x: number, y: number): void {
    const { pen } = this;
    pen.strokeStyle = this.palette.muted;
    pen.lineWidth = 1;
    pen.stroke(new Path2D(`M${x + 3} ${y - 3.5} h3 a3 3 0 0 1 0 6 h-6 m2.5 -2.5 l-2.5 2.5 l2.5 2.5`));
  }

  private paintRulers(): void {
    const { pen, palette, sheet } = this;
    const { layout, scene, panel } = sheet;
    const hits = hitTicks(sheet);
    const clip = clipOf(sheet);
    const isInRows = layout.shape.length === 1 && layout.wraps && layout.across[0].length >= 5;
    for (const tick of scene.ticks) {
      const isTop = tick.side === 'top';
      const centre = centreOf(tick);
      if (isTop ? centre.x < clip.x : centre.y < clip.y) continue;
      const [colour, isHit] = [palette.axes[panel.axes[tick.axis].hue], hits.has(tick)];
      if (isHit && layout.fontSize === 0 && layout.shape.length > 1) {
        const bar = isTop ? { y: tick.y + tick.height - 4, height: 2 } : { x: tick.width - 4, width: 2 };
        fillBox(pen, { ...tick, ...bar }, 0, colour);
      }
      // A vector in rows has a ruler over each, which would crowd the values if it were full.
      if (!tick.isNumbered || (isInRows && !isHit && tick.index % 5 !== 0)) continue;
      const text = String(tick.index);
      const width = labelWidth(text);
      const x = isTop ? Math.max(0, centre.x - width / 2) : tick.width - 6 - width;
      if (x + width > layout.size.width) continue;
      const box = { ...tick, x, width, y: tick.y - (isTop ? 2 : 0) };
      this.setFont(LABEL_FONT_SIZE, isHit ? 600 : 400);
      faded(pen, isHit ? 1 : UNHIT_OPACITY, () => this.write(text, box, colour));
    }
  }
}
