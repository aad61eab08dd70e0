import { positionOf, withoutRepeats } from '../tensor/layout';
import { forEachCoordinate } from '../tensor/shape';
import type { Tensor } from '../tensor/tensor';

/** Whether some byte belongs to both. Unlike `mayOverlap`, it tells interleaved views apart. */
export function sharesElements(a: Tensor, b: Tensor): boolean {
  if (!a.mayOverlap(b)) return false;
  // Widths differ only between a complex tensor and its parts, where one divides the other.
  const [wide, narrow] = a.dtype.width >= b.dtype.width ? [a, b] : [b, a];
  const ratio = wide.dtype.width / narrow.dtype.width;
  const taken = new Uint8Array(a.storage.block.byteLength / wide.dtype.width);
  let shared = false;
  forEachPosition(wide, (position) => (taken[position] = 1));
  forEachPosition(narrow, (position) => (shared ||= taken[Math.floor(position / ratio)] === 1));
  return shared;
}

function forEachPosition({ layout }: Tensor, visit: (position: number) => void): void {
  forEachCoordinate(withoutRepeats(layout).shape, (coordinate) => visit(positionOf(layout, coordinate)));
}
