import { Play, Square } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { DocumentCell } from '../../engine/formats/document';
import type { CellReport } from '../../engine/notebook/reports';
import { CodeEditor } from '../editor/CodeEditor';
import { marksOf } from '../editor/marks';
import { CellPicture } from '../picture/CellPicture';
import { usePictureFocus } from '../picture/focus';
import { useNotebook } from '../state/notebook';
import { TYPING_PAUSE_MS, useResults } from '../state/results';
import { actions } from './actions';
import { Output } from './Output';

/** The report whose error and output are on show. The cell being typed in begins to fail only after a pause. */
function useCalmReport(report: CellReport | undefined, typing: boolean): CellReport | undefined {
  const [calm, setCalm] = useState(report);
  const waits = typing && report?.error && calm && !calm.error && calm.source !== report.source;
  if (!waits && calm !== report) setCalm(report);
  useEffect(() => {
    if (!waits) return;
    const timer = setTimeout(() => setCalm(report), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [waits, report]);
  return calm;
}

function RunState({ cell, waiting }: { cell: DocumentCell; waiting: boolean }): ReactNode {
  const stopped = useNotebook((state) => state.stopped.has(cell.id));
  const slow = useResults((state) => state.slowCell === cell.id);
  if (!stopped && !slow && !waiting) return null;
  const [text, label] = stopped
    ? ['Stopped. The cells below run without it.', 'Run again']
    : slow
      ? ['Running…', 'Stop']
      : ['Waiting for a cell above, which is still running.', 'Stop that cell'];
  const action = stopped ? actions.run : actions.stop;
  return (
    <div className="cell-status run-state" role="status">
      {!stopped && <span className="spinner" />}
      <span>{text}</span>
      <button className="button small" onClick={() => action.prepare(cell)?.()}>
        {stopped ? <Play /> : <Square />}
        {label}
      </button>
    </div>
  );
}

export function CodeCell({ cell, outdated }: { cell: DocumentCell; outdated: boolean }): ReactNode {
  const [caret, setCaret] = useState<number>();
  const selected = useNotebook((state) => state.selected === cell.id);
  const outcome = useResults((state) => state.outcomes.get(cell.id));
  const life = useResults((state) => state.life);
  const shown = usePictureFocus((state) => state.shown[cell.id]);
  const calm = useCalmReport(outcome?.report, selected);
  const error = outdated ? undefined : calm?.error;
  const marks = useMemo(
    () => marksOf(cell.source, outcome, shown, error !== undefined),
    [cell.source, outcome, shown, error],
  );

  return (
    <>
      <CodeEditor cell={cell} selected={selected} marks={marks} onCaret={setCaret} />
      <div className="cell-results">
        {outcome && (
          <CellPicture
            key={outcome.life}
            cellId={cell.id}
            report={outcome.drawn}
            caret={caret}
            stale={outdated || outcome.drawn !== outcome.report || outcome.life !== life}
          />
        )}
        <RunState cell={cell} waiting={selected && outdated} />
        {outcome?.drawn.released && (
          <div className="cell-status run-state">
            The picture was dropped to save memory. Select the cell to redraw it.
          </div>
        )}
        {error && (
          <div className="cell-status cell-error" data-testid="error" role={selected ? 'alert' : undefined}>
            <strong>{error.type}</strong>
            {error.message && `: ${error.message}`}
          </div>
        )}
        {calm && <Output report={calm} dimmed={outdated || calm !== outcome?.report} />}
      </div>
    </>
  );
}
