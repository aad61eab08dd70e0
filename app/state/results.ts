import { create } from 'zustand';
import type { BackendStatus, CellReport, Variable } from '../../engine/notebook/reports';
import { samples } from '../../engine/notebook/samples';
import { usePictureFocus } from '../picture/focus';
import { useNotebook } from './notebook';
import { failedToParse, nextOutcome, type Outcome } from './outcome';

interface Results {
  readonly outcomes: ReadonlyMap<string, Outcome>;
  readonly variables: readonly Variable[];
  readonly backend?: BackendStatus;
  /** The cell that has been running long enough for the user to notice. */
  readonly slowCell?: string;
  /** Counts the workers started. */
  readonly life: number;
}

/** Most keystrokes leave a line broken for a moment, so a failure is shown only after a pause this long. */
export const TYPING_PAUSE_MS = 600;

export const useResults = create<Results>(() => ({
  outcomes: new Map(),
  // Listed from the start, as the first run may never end.
  variables: samples.map((sample) => ({ name: sample.name, typeName: 'ndarray', sample })),
  life: 0,
}));

const { getState, setState } = useResults;
const VARIABLES = Symbol();
const timers = new Map<string | typeof VARIABLES, ReturnType<typeof setTimeout>>();

function selectedOutcome(): Outcome | undefined {
  return getState().outcomes.get(useNotebook.getState().selected);
}

/** Shows news of `subject`, unless newer comes first. What a broken line causes elsewhere waits for a pause. */
function show(subject: string | typeof VARIABLES, waits: boolean, apply: () => void): void {
  clearTimeout(timers.get(subject));
  timers.delete(subject);
  if (waits) timers.set(subject, setTimeout(apply, TYPING_PAUSE_MS));
  else apply();
}

export function recordReport(report: CellReport): void {
  const { id } = report;
  const { life } = getState();
  const isConsequence =
    id !== useNotebook.getState().selected &&
    getState().outcomes.has(id) &&
    !!selectedOutcome()?.report.error;
  show(id, isConsequence, () => {
    const { outcomes } = getState();
    const old = outcomes.get(id);
    // A stopped cell reports nothing, and its last picture is worth more than that.
    const outcome =
      old && useNotebook.getState().stopped.has(id)
        ? { ...old, report }
        : nextOutcome(old, report, life, usePictureFocus.getState().shown[id]);
    setState({ outcomes: new Map(outcomes).set(id, outcome) });
  });
}

export function recordVariables(variables: readonly Variable[]): void {
  const outcome = selectedOutcome();
  // A half-typed cell defines nothing, but its variables stay in the sidebar and the completions.
  const isHalfTyped = outcome && failedToParse(outcome.report) && outcome.drawn !== outcome.report;
  const waits = !!outcome?.report.error && getState().backend !== undefined;
  show(VARIABLES, waits, () => isHalfTyped || setState({ variables }));
}

/** Notebooks may share cell ids. The engine reports only changed cells, so the reports of identical ones must stay. */
export function forgetOtherNotebook(): void {
  const { cells } = useNotebook.getState().notebook;
  const outcomes = new Map<string, Outcome>();
  for (const { id, source } of cells) {
    const outcome = getState().outcomes.get(id);
    if (outcome?.report.source === source) outcomes.set(id, { ...outcome, drawn: outcome.report });
  }
  setState({ outcomes });
}
