import type { CellRef, OperationView } from '../../engine/notebook/picture/views';
import { clipped, faded, fillBox, type Pen, strokeBox } from './canvas';
import type { DrawingState, Sheet } from './drawing';
import { type Box, centreOf, clamp, grown, type Point, type Size } from './layout';
import { clipOf, cornerRadius, paintBadges } from './paint-sheet';
import type { Palette } from './palette';
import { boxOf, isInView, nearestPoint } from './viewport';

const RING = 4;
/** With more partners than this in a panel, rings would hide the cells, so the other cells are dimmed instead. */
const MOST_RINGS = 48;

/** Where a line from a box's centre towards a point leaves the box. */
function exitFrom(box: Box, towards: Point): Point {
  const centre = centreOf(box);
  const [dx, dy] = [towards.x - centre.x, towards.y - centre.y];
  const reach = Math.min(1, box.width / 2 / Math.abs(dx || 1e-9), box.height / 2 / Math.abs(dy || 1e-9));
  return { x: centre.x + dx * reach, y: centre.y + dy * reach };
}

/** Paints what is lit, over all of an operation's panels at once, so that a path can cross between them. */
export class OverlayPainter {
  /** `origins` are the panels' places on the overlay. */
  constructor(
    private readonly pen: Pen,
    private readonly palette: Palette,
    private readonly size: Size,
    private readonly sheets: readonly Sheet[],
    private readonly origins: readonly Point[],
  ) {}

  paintSelection(view: OperationView, { term, cells }: NonNullable<DrawingState['selection']>): void {
    const { pen, palette } = this;
    const hue = palette.axes[view.terms[term].hue ?? 0];
    this.eachSheet((sheet, panel) => {
      const { layout, scene } = sheet;
      const lit = new Set(cells[panel]);
      const hasNumbers = layout.fontSize > 0;
      const radius = cornerRadius(layout);
      if (['source', 'before', 'after'].includes(sheet.panel.role)) this.dimAllBut(sheet, lit);
      clipped(pen, clipOf(sheet), () =>
        scene.cells.forEach((cell, i) => {
          if (!lit.has(cell.position)) return;
          if (!sheet.data?.counts[i])
            faded(pen, hasNumbers ? 0.14 : 0.4, () => fillBox(pen, cell, radius, hue));
          if (hasNumbers) strokeBox(pen, grown(cell, 0.5), radius, hue, 2);
        }),
      );
      clipped(pen, { x: 0, y: 0, ...layout.size }, () => {
        for (const tick of scene.ticks) {
          const axis = sheet.panel.axes[tick.axis];
          if (axis.term !== term) continue;
          const band = grown(tick, layout.gap / 2);
          const inset =
            tick.side === 'top' ? { y: tick.y, height: tick.height - 3 } : { x: 0, width: tick.width - 3 };
          faded(pen, 0.16, () => fillBox(pen, { ...band, ...inset }, 0, palette.axes[axis.hue]));
        }
      });
    });
  }

  paintLink({ focus, partners, paths, count }: NonNullable<DrawingState['link']>): void {
    const ringed = partners.map(
      (positions, panel) => new Set(panel === focus.panel ? [...positions, focus.position] : positions),
    );
    this.eachSheet((sheet, panel) => {
      if (ringed[panel].size > MOST_RINGS) this.dimAllBut(sheet, ringed[panel]);
    });
    const drawn = new Set<string>();
    // Some lines of many would look as if they were all, so then one stands for the rest.
    const lines = count > paths.length ? paths.slice(0, 1) : paths;
    for (const path of lines) {
      path.slice(1).forEach((to, i) => {
        const key = `${i} ${path[i].position} ${to.position}`;
        if (!drawn.has(key)) this.paintCurve(path[i], to, lines.length > 1 ? 1 : 1.5);
        drawn.add(key);
      });
    }
    this.eachSheet((sheet, panel) => {
      if (ringed[panel].size > MOST_RINGS) return;
      clipped(this.pen, grown(clipOf(sheet), RING), () => {
        const cells = sheet.scene.cells.filter(({ position }) => ringed[panel].has(position));
        const radius = cornerRadius(sheet.layout);
        for (const cell of cells) strokeBox(this.pen, grown(cell, RING), radius + RING, this.palette.ink, 2);
        for (const cell of cells) strokeBox(this.pen, grown(cell, 2), radius + 2, this.palette.card, 2);
      });
      paintBadges(this.pen, this.palette, sheet);
    });
  }

  private eachSheet(draw: (sheet: Sheet, panel: number) => void): void {
    this.sheets.forEach((sheet, panel) => {
      this.pen.save();
      this.pen.translate(this.origins[panel].x, this.origins[panel].y);
      draw(sheet, panel);
      this.pen.restore();
    });
  }

  private dimAllBut(sheet: Sheet, kept: ReadonlySet<number>): void {
    const { pen, palette } = this;
    const others = sheet.scene.cells.filter(({ position }) => !kept.has(position));
    clipped(pen, clipOf(sheet), () =>
      faded(pen, 0.65, () => others.forEach((cell) => fillBox(pen, cell, 0, palette.card))),
    );
  }

  /** A cell's ring, or the spot on its panel's edge where its marker stands. */
  private anchorOf({ panel, position }: CellRef): Box {
    const { layout, viewport } = this.sheets[panel];
    const box = isInView(layout, viewport, position)
      ? grown(boxOf(layout, viewport, position), RING)
      : { ...nearestPoint(layout, viewport, position), width: 0, height: 0 };
    return { ...box, x: box.x + this.origins[panel].x, y: box.y + this.origins[panel].y };
  }

  /** It sags between panels that are side by side, and bows to the right between those on different rows. */
  private paintCurve(from: CellRef, to: CellRef, thickness: number): void {
    const { pen, palette, size } = this;
    const boxes = [this.anchorOf(from), this.anchorOf(to)];
    const [a, b] = boxes.map(centreOf);
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const bow = clamp(Math.hypot(dx, dy) * 0.3, 44, 120);
    const lowest = Math.max(...boxes.map(({ y, height }) => y + height));
    // The curve sinks three quarters of the way to its control points, and must stay on the canvas.
    const floor = Math.min(Math.max(a.y, b.y) + bow, lowest + (size.height - 3 - lowest) / 0.75);
    const isStacked =
      this.origins[to.panel].y > this.origins[from.panel].y + this.sheets[from.panel].layout.size.height;
    const [first, second] = [0.25, 0.75].map((along) =>
      isStacked
        ? { x: Math.min(a.x + dx * along + bow / 2, size.width), y: a.y + dy * along }
        : { x: a.x + dx * along, y: floor },
    );
    const [start, end] = [exitFrom(boxes[0], first), exitFrom(boxes[1], second)];
    pen.beginPath();
    pen.moveTo(start.x, start.y);
    pen.bezierCurveTo(first.x, first.y, second.x, second.y, end.x, end.y);
    // A casing in the card's colour keeps the line visible over any fill.
    pen.strokeStyle = palette.card;
    pen.lineWidth = thickness + 2;
    faded(pen, 0.7, () => pen.stroke());
    pen.strokeStyle = palette.ink;
    pen.lineWidth = thickness;
    pen.stroke();
  }
}
