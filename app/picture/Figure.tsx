import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { CellRef, Phrase } from '../../engine/notebook/picture/views';
import type { Zoom } from './arrange';
import { freshPen } from './canvas';
import type { Drawing, DrawingState } from './drawing';
import { usePictureFocus } from './focus';
import { scrolls } from './layout';
import { OverlayPainter } from './paint-overlay';
import { hueColour, usePalette } from './palette';
import { Panel } from './Panel';
import { StepButtons } from './Stepper';

interface Props {
  readonly cellId: string;
  readonly drawing: Drawing;
  onZoom(zoom: Zoom): void;
}

/** One operation: its panels, what is lit across them, and the caption. */
export function Figure({ cellId, drawing, onZoom }: Props): ReactElement {
  const { view, zoom } = drawing;
  const state = useStore(drawing.store);
  const { sheets, link, selection } = state;
  const panels = useRef<HTMLDivElement>(null);
  const litTerm = usePictureFocus(({ litTerm: lit }) =>
    lit?.cellId === cellId && lit.operationId === view.id ? lit.term : undefined,
  );
  useEffect(() => drawing.lightTerm(litTerm), [drawing, litTerm]);

  const setLitTerm = usePictureFocus((focus) => focus.setLitTerm);
  const pointAtTerm = (term: number | undefined): void =>
    setLitTerm(term === undefined ? undefined : { cellId, operationId: view.id, term });

  const jumpTo = (cell: CellRef): void => {
    panels.current?.querySelectorAll<HTMLElement>('[role=grid]')[cell.panel].focus();
    drawing.setCursor(cell);
    drawing.reveal(cell, 'start');
  };

  const isShrunk = sheets.some(({ layout }) => layout.fontSize === 0);
  const [headline, remark] = link
    ? [link.equation, link.remark]
    : [(selection ?? drawing.source?.summary)?.sentence ?? [], []];
  return (
    <>
      <div className="picture-panels" ref={panels}>
        {sheets.map((sheet, index) => (
          <Panel
            key={`${index} ${sheet.panel.role}`}
            index={index}
            drawing={drawing}
            state={state}
            litTerm={litTerm}
            onPointAtTerm={pointAtTerm}
            onJump={jumpTo}
          />
        ))}
        {(link ?? selection) && <Overlay drawing={drawing} state={state} />}
      </div>
      <div className="picture-caption">
        <div className="picture-words" data-testid="equation" aria-live="polite" aria-atomic>
          <Line phrases={headline} />
          <Line phrases={remark} />
        </div>
        {state.cursor && <span className="picture-keys">Arrows move · Enter jumps to the partner</span>}
        <Finder key={view.id} drawing={drawing} />
        {(isShrunk || zoom === 'numbers') && (
          <button type="button" onClick={() => onZoom(zoom === 'whole' ? 'numbers' : 'whole')}>
            {zoom === 'whole' ? 'Show numbers' : 'Shrink to fit'}
          </button>
        )}
      </div>
    </>
  );
}

/** Walks through the selected elements of a source that does not show whole. */
function Finder({ drawing }: { readonly drawing: Drawing }): ReactElement | null {
  const [nth, setNth] = useState(0);
  const [{ layout }, count] = [drawing.sheets[0], drawing.source?.summary.distinct ?? 0];
  if (count === 0 || (!scrolls(layout) && layout.steppers === 0)) return null;
  const goTo = (to: number): void => {
    setNth(to);
    void drawing.goToSelected(to);
  };
  return (
    <div className="picture-finder" onBlur={() => drawing.setCursor(undefined)}>
      <StepButtons noun="selected element" at={nth} length={count} onStep={goTo}>
        <button type="button" title="Go to this selected element" onClick={() => goTo(nth)}>
          Element {(nth + 1).toLocaleString('en-US')} of {count.toLocaleString('en-US')}
        </button>
      </StepButtons>
    </div>
  );
}

function Line({ phrases }: { readonly phrases: readonly Phrase[] }): ReactElement {
  return (
    <p>
      {phrases.map(({ text, style, hue }, i) => (
        <span
          key={i}
          data-style={style}
          data-term={hue !== undefined || undefined}
          style={{ color: hueColour(hue) }}
        >
          {text}
        </span>
      ))}
    </p>
  );
}

/** It exists only while something is lit, so a long notebook holds one of them. */
function Overlay({
  drawing,
  state,
}: {
  readonly drawing: Drawing;
  readonly state: DrawingState;
}): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette();
  useLayoutEffect(() => {
    const bounds = canvas.current!.getBoundingClientRect();
    const origins = [...canvas.current!.parentElement!.querySelectorAll('.picture-sheet')].map((sheet) => {
      const { x, y } = sheet.getBoundingClientRect();
      return { x: x - bounds.x, y: y - bounds.y };
    });
    const painter = new OverlayPainter(
      freshPen(canvas.current!, bounds),
      palette(),
      bounds,
      state.sheets,
      origins,
    );
    if (state.selection) painter.paintSelection(drawing.view, state.selection);
    if (state.link) painter.paintLink(state.link);
  }, [drawing, state, palette]);
  return <canvas className="picture-overlay" ref={canvas} aria-hidden />;
}
