import type { ReactElement } from 'react';
import type { SubscriptReport } from '../../engine/notebook/reports';
import { StepButtons } from './Stepper';

interface Props {
  readonly subscripts: readonly SubscriptReport[];
  readonly chosen: number;
  readonly run: number;
  /** A stale picture cannot be redrawn. */
  readonly inert: boolean;
  onChoose(subscript: number): void;
  onStep(run: number): void;
}

/** Picks one of a cell's subscripts, and one of its runs. Absent when there is nothing to pick. */
export function Toolbar({ subscripts, chosen, run, inert, onChoose, onStep }: Props): ReactElement | null {
  const { runs, runCount } = subscripts[chosen];
  if (subscripts.length === 1 && runCount === 1) return null;
  return (
    <div className="picture-toolbar" inert={inert}>
      <div className="picture-chips" role="group" aria-label="Indexing operations">
        {subscripts.map(({ runs: [{ code, assignment }] }, index) => (
          <button key={index} type="button" aria-pressed={index === chosen} onClick={() => onChoose(index)}>
            {assignment ? `${code.text} ${assignment} …` : code.text}
          </button>
        ))}
      </div>
      {runCount > 1 && (
        <div className="picture-runs">
          <StepButtons noun="run" at={run} length={runs.length} onStep={onStep}>
            <span>
              Run {run + 1} of {runCount.toLocaleString('en-US')}
            </span>
          </StepButtons>
          {runs.length < runCount && (
            <span>{runs.length === 1 ? 'Only the first is kept' : `The first ${runs.length} are kept`}</span>
          )}
        </div>
      )}
    </div>
  );
}
