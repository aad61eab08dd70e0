import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  useId,
  useLayoutEffect,
  useRef,
} from 'react';
import { freshPen } from './canvas';
import type { Sheet } from './drawing';
import { isEmpty, overlapOf } from './layout';
import { SheetPainter } from './paint-sheet';
import { usePalette } from './palette';
import type { PanelProps } from './Panel';
import { hitTest } from './scene';
import { afterKey, cellArea, isInView } from './viewport';

/** A panel's canvas, with the pointer and keys, and over it the same cells for assistive technology. */
export function Grid(props: PanelProps & { readonly label: string }): ReactElement {
  const { index, drawing, state, label, onPointAtTerm, onJump } = props;
  const sheet = state.sheets[index];
  const { panel, layout, viewport, scene } = sheet;
  const cursor = state.cursor?.panel === index ? state.cursor : undefined;
  const id = useId();
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette();
  useLayoutEffect(() => {
    new SheetPainter(freshPen(canvas.current!, sheet.layout.size), palette(), drawing.view, sheet).paint();
  }, [drawing, sheet, palette]);

  const under = (event: PointerEvent): ReturnType<typeof hitTest> => {
    const { x, y } = canvas.current!.getBoundingClientRect();
    return hitTest(layout, scene, { x: event.clientX - x, y: event.clientY - y });
  };

  const onPointerMove = (event: PointerEvent): void => {
    const { position, axis } = under(event);
    if (position !== undefined) drawing.hover({ panel: index, position });
    else if (axis !== undefined) drawing.hover(undefined);
    else drawing.releaseHover();
    onPointAtTerm(panel.term ?? (axis === undefined ? undefined : panel.axes[axis].term));
  };

  const onPointerDown = (event: PointerEvent): void => {
    const { position } = under(event);
    if (position !== undefined) drawing.setCursor({ panel: index, position });
  };

  const firstCell = (): number | undefined => {
    const start = drawing.source?.summary.panels[index].start ?? 0;
    const candidates = isEmpty(layout) ? [] : [start, ...scene.cells.map((cell) => cell.position)];
    return candidates.find((position) => isInView(layout, viewport, position));
  };

  const onFocus = (): void => {
    const position = drawing.store.getState().cursor?.panel === index ? undefined : firstCell();
    if (position !== undefined) drawing.setCursor({ panel: index, position });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const from = cursor?.position ?? firstCell();
    if (from === undefined || event.altKey || event.metaKey || event.ctrlKey || event.shiftKey) return;
    const position = afterKey(layout, from, event.key);
    if (position !== undefined) {
      onPointAtTerm(undefined);
      drawing.setCursor({ panel: index, position });
      drawing.reveal({ panel: index, position }, 'nearest');
    } else if (event.key === 'Enter') {
      void drawing.partnerOf({ panel: index, position: from }).then((partner) => partner && onJump(partner));
    } else if (event.key === 'Escape' && cursor) {
      drawing.setCursor(undefined);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };

  const isCursorShown = cursor && sheet.data?.texts && isInView(layout, viewport, cursor.position);
  return (
    <div
      className="picture-sheet"
      style={layout.size}
      role="grid"
      aria-label={label}
      aria-readonly
      aria-multiselectable
      aria-keyshortcuts="Enter PageUp PageDown Home End"
      aria-activedescendant={isCursorShown ? `${id}-${cursor.position}` : undefined}
      tabIndex={0}
      onPointerMove={onPointerMove}
      onPointerDown={onPointerDown}
      onPointerLeave={() => {
        drawing.releaseHover();
        onPointAtTerm(undefined);
      }}
      onFocus={onFocus}
      onBlur={() => drawing.store.getState().cursor?.panel === index && drawing.setCursor(undefined)}
      onKeyDown={onKeyDown}
    >
      <canvas ref={canvas} style={layout.size} aria-hidden />
      <Cells id={id} sheet={sheet} lit={state.link?.partners[index] ?? state.selection?.cells[index]} />
    </div>
  );
}

interface CellsProps {
  readonly id: string;
  readonly sheet: Sheet;
  readonly lit: readonly number[] | undefined;
}

/** Each is cut to the part that shows, so that its centre can be pointed at. */
function Cells({ id, sheet: { layout, scene, data }, lit }: CellsProps): ReactElement[] {
  if (!data?.texts) return [];
  const { texts, counts } = data;
  const [area, litPositions, rowLength] = [cellArea(layout), new Set(lit), layout.shape.at(-1) ?? 1];
  const rows = new Map<number, ReactElement[]>();
  scene.cells.forEach((cell, i) => {
    const { position } = cell;
    const { x: left, y: top, ...size } = overlapOf(cell, area);
    const row = Math.floor(position / rowLength);
    if (!rows.has(row)) rows.set(row, []);
    rows.get(row)!.push(
      <div
        key={position}
        id={`${id}-${position}`}
        role="gridcell"
        aria-colindex={(position % rowLength) + 1}
        aria-selected={counts[i] > 0}
        data-lit={litPositions.has(position) || undefined}
        style={{ left, top, ...size }}
      >
        {texts[i]}
      </div>,
    );
  });
  return [...rows].map(([row, cells]) => (
    <div key={row} role="row" aria-rowindex={row + 1}>
      {cells}
    </div>
  ));
}
