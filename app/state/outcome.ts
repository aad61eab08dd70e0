import type { OperationView } from '../../engine/notebook/picture/views';
import type { CellReport } from '../../engine/notebook/reports';

/** What a cell shows. */
export interface Outcome {
  readonly report: CellReport;
  /** The report whose picture is drawn: `report`, or an older one that is kept for want of a better. */
  readonly drawn: CellReport;
  /** The life of the worker that made `drawn`. Its operations mean nothing to a later one. */
  readonly life: number;
}

export function failedToParse({ error }: CellReport): boolean {
  return error !== undefined && /^(Syntax|Indentation|Tab)Error$/.test(error.type);
}

export function operationsOf(report: CellReport): OperationView[] {
  return report.subscripts.flatMap(({ runs }) => runs.slice(0, 1));
}

/** Whether a run has something better to draw than the old picture. */
function replacesPicture(report: CellReport, old: CellReport, shown: OperationView | undefined): boolean {
  if (old.subscripts.length === 0) return true;
  if (!report.error) return !report.released;
  const { start } = report.error.span;
  const failingLine = report.source.slice(0, start).lastIndexOf('\n') + 1;
  const known = new Set(operationsOf(old).map(({ code }) => code.text));
  return operationsOf(report).some(
    ({ code }) => code.text === shown?.code.text || (code.span.end <= failingLine && !known.has(code.text)),
  );
}

/** `shown` is the operation that the old picture draws. */
export function nextOutcome(
  old: Outcome | undefined,
  report: CellReport,
  life: number,
  shown: OperationView | undefined,
): Outcome {
  return old && !replacesPicture(report, old.drawn, shown)
    ? { ...old, report }
    : { report, drawn: report, life };
}

/** Whether the cell closes with a read, or with the name that the read on the line above filled. */
export function pictureShowsValue({ id, source, subscripts }: CellReport): boolean {
  return subscripts.some(({ runs: [{ kind, code }], runCount }) => {
    if (kind !== 'read' || runCount > 1 || code.span.origin !== id) return false;
    const { start, end } = code.span;
    const before = source.slice(source.slice(0, start).lastIndexOf('\n') + 1, start);
    const [restOfLine, ...later] = source.slice(end).replace(/#.*/g, '').split('\n');
    const closing = later.join('\n').trim();
    if (restOfLine.trim() !== '') return false;
    return closing === '' ? before === '' : before.replaceAll(' ', '') === `${closing}=`;
  });
}
