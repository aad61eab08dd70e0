import type { OperationView } from '../../engine/notebook/picture/views';
import { sizeOf } from '../../engine/tensor/shape';
import { clipped, faded, fillBox, type Pen, strokeBox } from './canvas';
import { shorten } from './cell-text';
import type { Sheet } from './drawing';
import {
  type Box,
  centreOf,
  CHARACTER_WIDTH,
  isEmpty,
  LABEL_FONT_SIZE,
  labelWidth,
  type PanelLayout,
} from './layout';
import type { Palette, Swatch } from './palette';
import type { Tick } from './scene';

const UNHIT_OPACITY = 0.45;
const TINT_OPACITY = 0.16;
const SMALLEST_FONT = 8;

/** A 0-d tensor's cell is round, so that it cannot be taken for a vector or matrix of one element. */
export function cornerRadius({ shape, cell, fontSize }: PanelLayout): number {
  if (shape.length === 0) return cell.height / 2;
  return fontSize > 0 ? 5 : cell.height >= 9 ? 2 : 0;
}

/** Cells are cut off at a ruler only once they have scrolled under it. Until then a badge may overlap it. */
export function clipOf({ layout: { gutter, size }, viewport }: Sheet): Box {
  const [x, y] = [viewport.x > 0 ? gutter.x : 0, viewport.y > 0 ? gutter.y : 0];
  return { x, y, width: size.width - x, height: size.height - y };
}

/** The ticks at which something is selected. */
export function hitTicks({ scene, data, layout }: Sheet): Set<Tick> {
  const seen = layout.shape.map(() => 0);
  return new Set(scene.ticks.filter(({ axis }) => data?.stretchesHit[axis][seen[axis]++]));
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
    if (sheet.layout.fontSize > 0 && sheet.panel.role !== 'before')
      clipped(pen, clipOf(sheet), () => this.paintBadges());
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

  /** An integer is squeezed before it is rounded, since its last digits are what tell it from its neighbours. */
  private paintText(exact: string, cell: Box, swatch: Swatch | undefined): void {
    const { fontSize } = this.sheet.layout;
    const ems = (cell.width - 4) / CHARACTER_WIDTH;
    const text = shorten(exact, Math.floor(ems / (/^-?\d+$/.test(exact) ? SMALLEST_FONT : fontSize)));
    this.setFont(Math.min(fontSize, ems / text.length), swatch ? 500 : 400);
    this.write(text, cell, swatch?.text ?? this.palette.muted);
  }

  private paintBadges(): void {
    const { pen, palette } = this;
    const { scene, data } = this.sheet;
    this.setFont(9, 700);
    scene.cells.forEach((cell, i) => {
      const count = data?.counts[i] ?? 0;
      if (count < 2) return;
      const text = `×${shorten(String(count), 4)}`;
      const width = Math.max(17, text.length * 5.4 + 6);
      const badge = { x: cell.x + cell.width + 2 - width, y: cell.y - 4, width, height: 13 };
      fillBox(pen, badge, 6.5, palette.ink);
      this.write(text, { ...badge, y: badge.y - 0.5 }, palette.card);
    });
  }

  private paintEmptyBlocks(): void {
    const { pen, palette, sheet } = this;
    this.setFont(LABEL_FONT_SIZE);
    for (const block of sheet.scene.blocks) {
      pen.setLineDash([3, 4]);
      strokeBox(pen, block, 5, palette.muted);
      pen.setLineDash([]);
      if (block.width > labelWidth('empty') && block.height > LABEL_FONT_SIZE)
        this.write('empty', block, palette.muted);
    }
  }

  private paintLabels(): void {
    const { pen, palette } = this;
    const { scene, data, layout, panel } = this.sheet;
    const blockSize = sizeOf(layout.shape.slice(-2));
    const hit = new Set(
      scene.cells.filter((_, i) => data?.counts[i]).map(({ position }) => position - (position % blockSize)),
    );
    for (const block of scene.blocks) {
      const isHit = hit.has(block.position);
      this.setFont(LABEL_FONT_SIZE, isHit ? 700 : 400);
      for (const part of block.label) {
        const colour = part.axis === undefined ? palette.ink : palette.axes[panel.axes[part.axis].hue];
        faded(pen, isHit ? 1 : UNHIT_OPACITY + 0.1, () => this.write(part.text, part, colour));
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
    for (const tick of scene.ticks) {
      const isTop = tick.side === 'top';
      const centre = centreOf(tick);
      if (isTop ? centre.x < clip.x : centre.y < clip.y) continue;
      const [colour, isHit] = [palette.axes[panel.axes[tick.axis].hue], hits.has(tick)];
      if (isHit && layout.fontSize === 0) {
        const bar = isTop ? { y: tick.y + tick.height - 4, height: 2 } : { x: tick.width - 4, width: 2 };
        fillBox(pen, { ...tick, ...bar }, 0, colour);
      }
      if (!tick.isNumbered) continue;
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
