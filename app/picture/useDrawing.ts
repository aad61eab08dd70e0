import { type RefObject, useEffect, useLayoutEffect, useState } from 'react';
import type { OperationView } from '../../engine/notebook/picture/views';
import { pictures } from '../worker/client';
import type { Zoom } from './arrange';
import { Drawing } from './drawing';

/** How far outside the window a picture is drawn, so that it is ready when it scrolls in. */
const MARGIN = '800px';

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver((entries) => setWidth(Math.floor(entries.at(-1)!.contentRect.width)));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

/** `undefined` until the browser has said. */
function useIsNear(element: RefObject<HTMLElement | null>): boolean | undefined {
  const [isNear, setIsNear] = useState<boolean>();
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsNear(entries.at(-1)!.isIntersecting), {
      rootMargin: MARGIN,
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return isNear;
}

/**
 * The last drawing that is complete, which stays until the next one is, and for as long as the cell is stale.
 * Far from the window it is only an outline.
 */
export function useDrawing(
  element: RefObject<HTMLElement | null>,
  view: OperationView | undefined,
  zoom: Zoom,
  stale: boolean,
): Drawing | undefined {
  const width = useWidth(element);
  const isNear = useIsNear(element);
  const [shown, setShown] = useState<{ drawing: Drawing; width: number }>();
  const isCurrent = shown?.drawing.view === view && shown?.width === width && shown.drawing.zoom === zoom;
  const isEnough = isCurrent && (shown.drawing.source !== undefined || !isNear);

  useEffect(() => {
    if (!view || stale || width === 0 || isNear === undefined || isEnough) return;
    let isWanted = true;
    const opening = isNear ? Drawing.open(pictures(), view, width, zoom) : new Drawing(view, width, zoom);
    void Promise.resolve(opening).then((drawing) => isWanted && drawing && setShown({ drawing, width }));
    return () => {
      isWanted = false;
    };
  }, [view, width, zoom, stale, isNear, isEnough]);

  return shown?.drawing;
}
