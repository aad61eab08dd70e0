import { type ReactElement, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { Drawing } from './drawing';
import { clamp, outerSize, type PanelLayout, type Point, scrolls } from './layout';
import type { Viewport } from './viewport';

/** Browsers cap an element's size, Firefox at about 17 million pixels. Beyond this, the scrollbar is to scale. */
const LONGEST_TRACK = 4_000_000;

interface Props {
  readonly drawing: Drawing;
  readonly index: number;
  readonly layout: PanelLayout;
  readonly viewport: Viewport;
  readonly children: ReactNode;
}

function rangeOf({ scrollWidth, clientWidth, scrollHeight, clientHeight }: HTMLElement): Point {
  return { x: scrollWidth - clientWidth, y: scrollHeight - clientHeight };
}

function rescale(at: number, from: number, to: number): number {
  return from === 0 ? 0 : clamp(Math.round((at / from) * to), 0, to);
}

/** Native scrollbars around a sheet that stays in place and is redrawn. */
export function Scroller({ drawing, index, layout, viewport, children }: Props): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  /** Where the scrollbars were last known to be, so that moving them from here is not taken for the user's doing. */
  const bars = useRef<Point>({ x: 0, y: 0 });
  const { overflow, size } = layout;

  const followBars = (): void => {
    const { scrollLeft: x, scrollTop: y } = element.current!;
    const [range, known] = [rangeOf(element.current!), bars.current];
    if (x === known.x && y === known.y) return;
    bars.current = { x, y };
    drawing.hover(undefined);
    drawing.moveTo(index, {
      ...(x !== known.x && { x: rescale(x, range.x, overflow.x) }),
      ...(y !== known.y && { y: rescale(y, range.y, overflow.y) }),
    });
  };

  // The bars follow a move made by other means. Setting them at any other time would cut a smooth scroll short.
  useLayoutEffect(() => {
    if (!scrolls(layout)) return;
    const scroller = element.current!;
    const [range, wanted, known] = [rangeOf(scroller), drawing.viewportOf(index), bars.current];
    if (rescale(known.x, range.x, overflow.x) !== wanted.x || known.x > range.x) {
      scroller.scrollLeft = rescale(wanted.x, overflow.x, range.x);
      bars.current = { ...bars.current, x: scroller.scrollLeft };
    }
    if (rescale(known.y, range.y, overflow.y) !== wanted.y || known.y > range.y) {
      scroller.scrollTop = rescale(wanted.y, overflow.y, range.y);
      bars.current = { ...bars.current, y: scroller.scrollTop };
    }
  }, [drawing, index, layout, overflow, viewport]);

  // A scrollbar that is to scale would multiply each turn of the wheel, and skip rows.
  useEffect(() => {
    if (Math.max(overflow.x, overflow.y) <= LONGEST_TRACK) return;
    const scroller = element.current!;
    const turn = (event: WheelEvent): void => {
      const from = drawing.viewportOf(index);
      const x = clamp(Math.round(from.x + event.deltaX), 0, overflow.x);
      const y = clamp(Math.round(from.y + event.deltaY), 0, overflow.y);
      if (event.ctrlKey || (x === from.x && y === from.y)) return;
      event.preventDefault();
      drawing.hover(undefined);
      drawing.moveTo(index, { x, y });
    };
    scroller.addEventListener('wheel', turn, { passive: false });
    return () => scroller.removeEventListener('wheel', turn);
  }, [drawing, index, overflow]);

  const [overflowX, overflowY] = [overflow.x, overflow.y].map(
    (hidden) => (hidden > 0 ? 'scroll' : 'hidden') as 'scroll' | 'hidden',
  );
  const track = {
    width: size.width + Math.min(overflow.x, LONGEST_TRACK),
    height: size.height + Math.min(overflow.y, LONGEST_TRACK),
  };
  return (
    <div
      className="picture-scroller"
      ref={element}
      style={{ ...outerSize(layout), overflowX, overflowY }}
      onScroll={followBars}
    >
      <div style={track}>{children}</div>
    </div>
  );
}
