import type { NotebookEvent, NotebookInput } from '../../engine/notebook/reports';
import { EngineWorker } from '../worker/client';
import { stopCell, useNotebook } from './notebook';
import { dismiss, notify } from './notices';
import { forgetOtherNotebook, recordReport, recordVariables, useResults } from './results';
import { backendOf, useSettings } from './settings';

const SLOW_MS = 400;
/** Waited in slices, so that a pause of the page itself is not held against the worker. */
const PATIENCE = { slices: 5, ms: 200 };
const MAX_DEATHS = 3;

let worker: EngineWorker;
/** The newest input sent, and the newest that the worker has taken up. */
let sent: NotebookInput | undefined;
let accepted: NotebookInput | undefined;
let running: { readonly id: string; readonly timer: number } | undefined;
let deathsInARow = 0;

function currentInput(): NotebookInput {
  const { notebook, stopped, selected } = useNotebook.getState();
  return {
    cells: notebook.cells
      .filter((cell) => cell.type === 'code')
      .map(({ id, source }) => ({ id, source, stopped: stopped.has(id) })),
    dialect: notebook.dialect,
    backend: backendOf(useSettings.getState()),
    focus: selected,
  };
}

/** Whether two inputs agree on their first `count` cells, and on how to run them. */
function agree(
  a: NotebookInput,
  b: NotebookInput,
  count = Math.max(a.cells.length, b.cells.length),
): boolean {
  if (a.dialect !== b.dialect || a.backend !== b.backend) return false;
  for (let i = 0; i < count; i++) {
    const [p, q] = [a.cells.at(i), b.cells.at(i)];
    if (p?.id !== q?.id || p?.source !== q?.source || p?.stopped !== q?.stopped) return false;
  }
  return true;
}

function setRunning(id: string | undefined): void {
  if (id === running?.id) return;
  clearTimeout(running?.timer);
  running = undefined;
  if (useResults.getState().slowCell) useResults.setState({ slowCell: undefined });
  if (id) running = { id, timer: window.setTimeout(() => useResults.setState({ slowCell: id }), SLOW_MS) };
}

function onEvent(event: NotebookEvent): void {
  switch (event.kind) {
    case 'started':
      return setRunning(event.id);
    case 'cell':
      if (event.report.id === running?.id) setRunning(undefined);
      return recordReport(event.report);
    case 'settled':
      deathsInARow = 0;
      dismiss('engine-down');
      setRunning(undefined);
      recordVariables(event.variables);
      return useResults.setState({ backend: event.backend });
  }
}

function onDeath(reason: string): void {
  const culprit = running?.id;
  if (++deathsInARow >= MAX_DEATHS) {
    setRunning(undefined);
    const text = `The engine is not running: ${reason}. Your text is safe.`;
    return notify({
      topic: 'engine-down',
      text,
      problem: true,
      action: { label: 'Try again', run: restart },
    });
  }
  // One crash may be bad luck. After a second, running the same cell again would only repeat it.
  if (culprit && deathsInARow > 1) {
    stopCell(culprit);
    notify({
      topic: 'crash',
      text: `A cell was stopped because it crashed the engine: ${reason}`,
      problem: true,
    });
  }
  restart();
}

function restart(): void {
  worker = EngineWorker.start({ onEvent, onDeath });
  sent = accepted = undefined;
  setRunning(undefined);
  useResults.setState(({ life }) => ({ life: life + 1 }));
  send();
}

/** A new worker would only have to start this cell over. */
function isBusyWithWantedCell(): boolean {
  const position = accepted?.cells.findIndex((cell) => cell.id === running?.id) ?? -1;
  return position >= 0 && agree(accepted!, sent!, position + 1);
}

/** Replaces a worker that is too stuck to take up `input`. Call it just before sending that. */
async function watch(watched: EngineWorker, input: NotebookInput): Promise<void> {
  let answered = false;
  void watched.remote.ping().then(() => {
    answered = true;
    accepted = input;
  });
  await watched.loaded;
  for (let slices = 0; slices < PATIENCE.slices; slices = isBusyWithWantedCell() ? 0 : slices + 1) {
    await new Promise((resolve) => setTimeout(resolve, PATIENCE.ms));
    if (answered || watched !== worker) return;
  }
  restart();
}

function forgetRemovedCells({ cells }: NotebookInput): void {
  const { outcomes } = useResults.getState();
  if (outcomes.size <= cells.length) return;
  const kept = new Set(cells.map((cell) => cell.id));
  useResults.setState({ outcomes: new Map([...outcomes].filter(([id]) => kept.has(id))) });
}

function send(): void {
  if (useNotebook.getState().id === '') return;
  const input = currentInput();
  const wantsPictures =
    input.focus !== sent?.focus && useResults.getState().outcomes.get(input.focus!)?.report.released;
  if (sent && agree(sent, input) && !wantsPictures) return;
  sent = input;
  void watch(worker, input);
  void worker.update(input).then(() => sent === input && forgetRemovedCells(input));
}

/** Keeps the results in step with the open notebook from now on. */
export function startRunning(): void {
  restart();
  useNotebook.subscribe(({ id }, before) => {
    if (id !== before.id) forgetOtherNotebook();
    send();
  });
  useSettings.subscribe(send);
}
