import { TensorObject } from '../dialects/dialect';
import { compile } from '../python/compile';
import type { Section } from '../python/journal';
import type { SubscriptSite, Value } from '../python/object';
import { repr } from '../python/protocols';
import type { Span } from '../python/span';
import { settle } from '../python/task';
import { DeviceLost } from '../tensor/block';
import { formatShape } from '../tensor/shape';
import { OperationLog } from '../trace/log';
import type { Operation } from '../trace/operation';
import { reportError } from './error-report';
import type { Machine } from './machine';
import { describeOperation } from './picture/describe';
import type { CellInput, CellReport, Hint } from './reports';

/** Characters of output that a cell keeps. */
export const MAX_OUTPUT = 200_000;

let lastOperationId = 0;

export function emptyReport({ id, source }: CellInput): CellReport {
  return { id, source, stdout: '', hints: [], subscripts: [], released: false };
}

function shortened(text: string): string {
  if (text.length <= MAX_OUTPUT) return text;
  return `${text.slice(0, MAX_OUTPUT)}\n[The output is cut off after ${MAX_OUTPUT} characters.]\n`;
}

/** One run of one cell: what it printed, what it indexed, and how to undo it. */
export class CellRun {
  readonly section: Section;
  readonly log: OperationLog;
  readonly operations = new Map<number, Operation>();
  /** Absent while it runs, and for good if it was cancelled. */
  report: CellReport | undefined;

  private readonly controller = new AbortController();
  private readonly hints: Hint[] = [];
  private stdout = '';

  constructor(
    readonly cell: CellInput,
    private readonly machine: Machine,
  ) {
    this.section = machine.interpreter.journal.open();
    this.log = machine.log = new OperationLog(machine.heap);
  }

  matches({ id, source, stopped }: CellInput): boolean {
    return id === this.cell.id && source === this.cell.source && !stopped === !this.cell.stopped;
  }

  cancel(): void {
    this.controller.abort();
  }

  print(text: string): void {
    if (this.stdout.length <= MAX_OUTPUT) this.stdout += text;
  }

  observe(statement: Span, value: Value, site?: SubscriptSite): void {
    if (!(value instanceof TensorObject)) return;
    const { latest } = this.log;
    const sharing = latest?.kind === 'read' && latest.site === site ? ` ${latest.sharing}` : '';
    this.hints.push({ offset: statement.end, text: formatShape(value.shape) + sharing });
  }

  /** Rejects only with `DeviceLost`. */
  async execute(): Promise<void> {
    const { id, source, stopped } = this.cell;
    const { interpreter } = this.machine;
    const { signal } = this.controller;
    let ending: Pick<CellReport, 'value' | 'error'> = {};
    try {
      const value = stopped ? null : await interpreter.execute(compile(source, id), signal);
      if (value !== null) {
        ending = {
          value: shortened(await interpreter.perform(settle(repr(interpreter, value)), signal)),
        };
      }
    } catch (error) {
      if (error instanceof DeviceLost) throw error;
      ending = { error: reportError(error, id, source) };
    }
    if (signal.aborted) return;
    const subscripts = this.log.histories.map(({ operations, runCount }) => ({
      runCount,
      runs: operations.map((operation) => {
        this.operations.set(++lastOperationId, operation);
        return describeOperation(lastOperationId, operation);
      }),
    }));
    this.report = {
      ...emptyReport(this.cell),
      ...ending,
      stdout: shortened(this.stdout),
      hints: this.hints,
      subscripts,
    };
  }

  /** Gives up its pictures, so that the tensors behind them can be freed. */
  release(): void {
    this.log.clear();
    this.operations.clear();
    if (this.report?.subscripts.length) this.report = { ...this.report, subscripts: [], released: true };
  }
}
