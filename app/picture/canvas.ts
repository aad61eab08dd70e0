import type { Box, Point, Size } from './layout';

export type Pen = CanvasRenderingContext2D;

/** Clears a canvas, and gives it one pixel for each of the screen's. */
export function freshPen(canvas: HTMLCanvasElement, { width, height }: Size): Pen {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext('2d')!;
  pen.scale(canvas.width / width, canvas.height / height);
  // Turns off the code font's ligatures.
  pen.textRendering = 'optimizeSpeed';
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  pen.lineCap = 'round';
  pen.lineJoin = 'round';
  return pen;
}

export function fillBox(pen: Pen, { x, y, width, height }: Box, radius: number, colour: string): void {
  pen.fillStyle = colour;
  if (radius === 0) {
    // Whole device pixels, or small cells that touch would show seams at a fractional zoom.
    const snap = (at: number): number => Math.round(at * devicePixelRatio) / devicePixelRatio;
    pen.fillRect(snap(x), snap(y), snap(x + width) - snap(x), snap(y + height) - snap(y));
    return;
  }
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

/** The line lies just inside the box. */
export function strokeBox(pen: Pen, box: Box, radius: number, colour: string, thickness = 1): void {
  const inset = thickness / 2;
  pen.strokeStyle = colour;
  pen.lineWidth = thickness;
  pen.beginPath();
  pen.roundRect(
    box.x + inset,
    box.y + inset,
    box.width - thickness,
    box.height - thickness,
    Math.max(0, radius - inset),
  );
  pen.stroke();
}

export function clipped(pen: Pen, { x, y, width, height }: Box, draw: () => void): void {
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width, height);
  pen.clip();
  draw();
  pen.restore();
}

/** Erases gradually over the last `depth` before the right or the bottom edge. */
export function fadeOut(pen: Pen, { width, height }: Size, depth: Point): void {
  const gradient = pen.createLinearGradient(width - depth.x, height - depth.y, width, height);
  gradient.addColorStop(0, 'transparent');
  gradient.addColorStop(1, 'black');
  pen.save();
  pen.globalCompositeOperation = 'destination-out';
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, width, height);
  pen.restore();
}

export function faded(pen: Pen, opacity: number, draw: () => void): void {
  pen.globalAlpha = opacity;
  draw();
  pen.globalAlpha = 1;
}
