import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { CellReport } from '../../engine/notebook/reports';
import type { Zoom } from './arrange';
import { subscriptAt } from './choose';
import { Figure } from './Figure';
import { usePictureFocus } from './focus';
import './picture.css';
import { Toolbar } from './Toolbar';
import { useDrawing } from './useDrawing';

interface Props {
  readonly cellId: string;
  readonly report: CellReport;
  /** An offset in the cell's text, while its editor has the focus. */
  readonly caret: number | undefined;
  /** The text has changed since `report`, and does not run. */
  readonly stale: boolean;
}

/** All that is drawn under a cell's editor. */
export function CellPicture(props: Props): ReactElement | null {
  const subscripts = props.report.subscripts.filter(({ runs }) => runs.length > 0);
  return subscripts.length > 0 ? <Picture {...props} report={{ ...props.report, subscripts }} /> : null;
}

/** Follows the caret. When the editor loses the focus, as it does to a click on the picture, the choice stays. */
function useChoice(
  report: CellReport,
  caret: number | undefined,
  stale: boolean,
): [number, (index: number) => void] {
  const [choice, setChoice] = useState<{ index?: number; cause?: string }>({});
  const atCaret = subscriptAt(report, caret);
  const cause = caret === undefined ? undefined : `${caret} ${atCaret}`;
  if (!stale && cause !== choice.cause) setChoice({ index: cause ? atCaret : choice.index, cause });
  const index = Math.min(choice.index ?? Infinity, report.subscripts.length - 1);
  return [index, (chosen) => setChoice({ index: chosen, cause })];
}

function Picture({ cellId, report, caret, stale }: Props): ReactElement {
  const ruler = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useChoice(report, caret, stale);
  const [step, setStep] = useState({ subscript: 0, run: 0 });
  const [zoom, setZoom] = useState<Zoom>('whole');
  const { runs } = report.subscripts[chosen];
  const run = step.subscript === chosen ? Math.min(step.run, runs.length - 1) : 0;
  const view = runs[run];
  const drawing = useDrawing(ruler, view, zoom, stale || report.released);

  const setShown = usePictureFocus((focus) => focus.setShown);
  useEffect(() => {
    setShown(cellId, view);
    return () => setShown(cellId, undefined);
  }, [cellId, view, setShown]);

  return (
    <div className="picture" data-stale={stale || undefined}>
      <div className="picture-measure" ref={ruler} />
      <Toolbar
        subscripts={report.subscripts}
        chosen={chosen}
        run={run}
        onChoose={choose}
        onStep={(next) => setStep({ subscript: chosen, run: next })}
      />
      {drawing && <Figure cellId={cellId} drawing={drawing} onZoom={setZoom} />}
    </div>
  );
}
