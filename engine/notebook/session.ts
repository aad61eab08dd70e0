import { Router } from '../backends/router';
import { TensorObject } from '../dialects/dialect';
import { findDialect } from '../dialects/registry';
import { compile } from '../python/compile';
import type { Value } from '../python/object';
import { complete } from '../python/task';
import { typeName } from '../python/values';
import { DeviceLost } from '../tensor/block';
import { CellRun, emptyReport } from './cell-run';
import { reportError } from './error-report';
import { Machine, type MachineOwner } from './machine';
import { PictureQueries } from './picture/queries';
import type { NotebookEvent, NotebookInput, Variable } from './reports';
import { type Sample, samples } from './samples';

/** Past this many live bytes, the oldest cells lose their undo and their pictures. */
const MEMORY_BUDGET = 1.5 * 2 ** 30;

/** Keeps a notebook's results equal to what running its cells from the top would give. */
export class NotebookSession {
  readonly pictures = new PictureQueries((id) =>
    this.runs.find(({ operations }) => operations.has(id))?.operations.get(id),
  );

  private input!: NotebookInput;
  private machine: Machine | undefined;
  /** The dialect and backend that the machine was started for. */
  private settings = '';
  private sampleValues = new Map<Value | undefined, Sample>();
  /** One per cell from the top, as far as the machine has come. */
  private runs: CellRun[] = [];
  private working: Promise<void> | undefined;

  constructor(
    private readonly onEvent: (event: NotebookEvent) => void,
    private readonly memoryBudget = MEMORY_BUDGET,
  ) {}

  /** Resolves once the notebook has caught up with this input or a newer one. */
  update(input: NotebookInput): Promise<void> {
    this.input = input;
    // A cell that is running goes on if the edit lies below it.
    const running = this.runs.at(-1);
    if (running && !running.report && this.unchangedRuns() < this.runs.length) running.cancel();
    return (this.working ??= this.catchUp());
  }

  /** Frees all storage. Call it while no update is under way. */
  close(): void {
    this.machine?.dispose();
    this.machine = undefined;
    this.runs = [];
  }

  private async catchUp(): Promise<void> {
    let settledFor: NotebookInput | undefined;
    let announce = (): void => {};
    try {
      while (settledFor !== this.input) {
        const { input } = this;
        try {
          if (await this.advance(input)) continue;
          announce = () => this.announce();
        } catch (error) {
          this.close();
          if (error instanceof DeviceLost) continue;
          announce = () => this.refuse(error);
        }
        settledFor = input;
      }
    } finally {
      this.working = undefined;
    }
    announce();
  }

  /** Takes one step towards the input. Returns false if none was left. */
  private async advance(input: NotebookInput): Promise<boolean> {
    const { machine } = this;
    const kept = Math.min(this.unchangedRuns(), this.finishedRuns());
    const stale = this.runs.at(kept);
    const usable = machine && this.settings === settingsOf(input) && !machine.executor.router.lost;
    if (!usable || (stale && !machine.interpreter.journal.canUndo(stale.section))) {
      await this.restart(input);
      return true;
    }
    if (stale) {
      this.runs.length = kept;
      machine.interpreter.journal.undo(stale.section);
      machine.collect();
    }
    if (kept === input.cells.length) {
      machine.collect();
      await complete(machine.executor.router.finish());
      return false;
    }
    const run = new CellRun(input.cells[kept], machine);
    this.runs.push(run);
    this.onEvent({ kind: 'started', id: run.cell.id });
    await run.execute();
    if (run.report) this.onEvent({ kind: 'cell', report: run.report });
    return true;
  }

  /** How many runs from the top still answer the input. */
  private unchangedRuns(): number {
    const { cells, focus } = this.input;
    if (this.settings !== settingsOf(this.input)) return 0;
    const first = this.runs.findIndex(
      (run, position) =>
        position >= cells.length ||
        !run.matches(cells[position]) ||
        (run.cell.id === focus && run.report?.released),
    );
    return first < 0 ? this.runs.length : first;
  }

  private finishedRuns(): number {
    return this.runs.findLastIndex(({ report }) => report) + 1;
  }

  private async restart(input: NotebookInput): Promise<void> {
    this.close();
    // The samples are too small to be worth compiling shaders for.
    const machine = (this.machine = new Machine(
      findDialect(input.dialect),
      await Router.open('cpu'),
      this.owner,
    ));
    const { interpreter, executor } = machine;
    const router = Router.open(input.backend);
    await interpreter.execute(compile(samples.map(({ source }) => source).join('\n'), 'samples'));
    this.sampleValues = new Map(samples.map((sample) => [interpreter.globals.get(sample.name), sample]));
    executor.router = await router;
    this.settings = settingsOf(input);
  }

  private readonly owner: MachineOwner = {
    print: (text) => this.runs.at(-1)?.print(text),
    observe: (...observed) => this.runs.at(-1)?.observe(...observed),
    relieve: (liveBytes) => liveBytes > this.memoryBudget && this.giveUpHistory(),
    references: (visit) => this.runs.forEach(({ log }) => visit(log)),
  };

  /** Oldest first, and the cell in focus last. Returns false if there was nothing left to give up. */
  private giveUpHistory(): boolean {
    const { journal } = this.machine!.interpreter;
    const holdsPictures = ({ log, report, cell }: CellRun): boolean =>
      log.latest !== undefined && (cell.id !== this.input.focus || !report);
    const oldest = this.runs.find((run) => journal.canUndo(run.section) || holdsPictures(run));
    if (!oldest) return false;
    if (holdsPictures(oldest)) {
      oldest.release();
      if (oldest.report) this.onEvent({ kind: 'cell', report: oldest.report });
    } else {
      journal.forget(oldest.section);
    }
    return true;
  }

  private announce(): void {
    const { interpreter, executor } = this.machine!;
    const variables = interpreter.globals
      .entries()
      .filter((entry): entry is [string, Value] => typeof entry[0] === 'string' && !entry[0].startsWith('__'))
      .map(([name, value]): Variable => {
        const sample = this.sampleValues.get(value);
        return {
          name,
          typeName: typeName(value),
          tensor: value instanceof TensorObject ? { shape: value.shape, dtype: value.dtype.name } : undefined,
          sample: sample?.name === name ? sample : undefined,
        };
      });
    this.onEvent({ kind: 'settled', variables, backend: executor.router.status });
  }

  /** Nothing can run, as under an unknown dialect, so every cell says why. */
  private refuse(error: unknown): void {
    for (const cell of this.input.cells) {
      this.onEvent({
        kind: 'cell',
        report: { ...emptyReport(cell), error: reportError(error, cell.id, cell.source) },
      });
    }
    this.onEvent({ kind: 'settled', variables: [], backend: { name: 'CPU', detail: 'Nothing is running.' } });
  }
}

function settingsOf({ dialect, backend }: NotebookInput): string {
  return `${dialect} ${backend}`;
}
