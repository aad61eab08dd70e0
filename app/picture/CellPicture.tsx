import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { CellReport } from '../../engine/notebook/reports';
import { useNotebook } from '../state/notebook';
import type { Zoom } from './arrange';
import { subscriptAt } from './choose';
import { Figure } from './Figure';
import { type LitTerm, usePictureFocus } from './focus';
import './picture.css';
import { Toolbar } from './Toolbar';
import { useDrawing } from './useDrawing';

interface Props {
  readonly cellId: string;
  readonly report: CellReport;
  /** An offset in the cell's text, once its editor has had the focus. */
  readonly caret: number | undefined;
  /** The text has changed since `report`, and does not run. */
  readonly stale: boolean;
}

/** All that is drawn under a cell's editor. */
export function CellPicture(props: Props): ReactElement | null {
  const subscripts = props.report.subscripts.filter(({ runs }) => runs.length > 0);
  return subscripts.length > 0 ? <Picture {...props} report={{ ...props.report, subscripts }} /> : null;
}

/**
 * Follows the caret. A chip overrides it until it next moves.
 * Pointing at a term of another subscript shows that one, until the pointer leaves or the caret moves.
 */
function useChoice({ cellId, report, caret }: Props): [number, (index: number) => void] {
  const lit = usePictureFocus(({ litTerm }) => (litTerm?.cellId === cellId ? litTerm : undefined));
  const [choice, setChoice] = useState<{ index?: number; cause?: string; overruled?: LitTerm }>({});
  // Until the report catches up with the typing, the caret counts in a different text.
  const isCaughtUp = useNotebook(({ notebook }) =>
    notebook.cells.some(({ id, source }) => id === cellId && source === report.source),
  );
  const atCaret = subscriptAt(report, caret);
  const cause = caret === undefined ? undefined : `${caret} ${atCaret}`;
  if (isCaughtUp && cause !== choice.cause)
    setChoice({ index: cause ? atCaret : choice.index, cause, overruled: lit });
  const pointedAt = report.subscripts.findIndex(({ runs }) => runs.some(({ id }) => id === lit?.operationId));
  const settled = Math.min(choice.index ?? Infinity, report.subscripts.length - 1);
  return [
    pointedAt >= 0 && lit !== choice.overruled ? pointedAt : settled,
    (index) => setChoice({ index, cause }),
  ];
}

function Picture(props: Props): ReactElement {
  const { cellId, report, stale } = props;
  const measure = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useChoice(props);
  const [step, setStep] = useState({ subscript: 0, run: 0 });
  const [zoom, setZoom] = useState<Zoom>('whole');
  const { runs } = report.subscripts[chosen];
  const run = step.subscript === chosen ? Math.min(step.run, runs.length - 1) : 0;
  const view = runs[run];
  const drawing = useDrawing(measure, view, zoom, stale || report.released);

  const setShown = usePictureFocus((focus) => focus.setShown);
  useEffect(() => {
    setShown(cellId, view);
    return () => setShown(cellId, undefined);
  }, [cellId, view, setShown]);

  return (
    <div className="picture" data-stale={stale || undefined}>
      <div className="picture-measure" ref={measure} />
      <Toolbar
        subscripts={report.subscripts}
        chosen={chosen}
        run={run}
        inert={stale}
        onChoose={choose}
        onStep={(next) => setStep({ subscript: chosen, run: next })}
      />
      {drawing && <Figure cellId={cellId} drawing={drawing} onZoom={setZoom} />}
    </div>
  );
}
