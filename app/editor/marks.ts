import type { OperationView } from '../../engine/notebook/picture/views';
import type { CellReport } from '../../engine/notebook/reports';
import { failedToParse, operationsOf, type Outcome } from '../state/outcome';

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface TermMark extends Range {
  readonly operationId: number;
  readonly term: number;
  readonly hue?: number;
}

export function termClass({ hue }: TermMark): string {
  return `code-term code-hue-${hue ?? 'none'}`;
}

/** What is drawn over a cell's code, in offsets of its present text. */
export interface Marks {
  readonly terms: readonly TermMark[];
  readonly hints: readonly { readonly offset: number; readonly text: string }[];
  readonly error?: Range;
}

/** The one stretch of the old text that differs in the new, and how much longer it became. */
interface Edit extends Range {
  readonly growth: number;
}

function editBetween(old: string, now: string): Edit {
  const shorter = Math.min(old.length, now.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < shorter && old[prefix] === now[prefix]) prefix++;
  while (suffix < shorter - prefix && old.at(-1 - suffix) === now.at(-1 - suffix)) suffix++;
  return { start: prefix, end: old.length - suffix, growth: now.length - old.length };
}

/** Where a range lies after an edit, unless the edit cut across one of its ends. */
function follow({ start, end }: Range, edit: Edit): Range | undefined {
  if (end <= edit.start) return { start, end };
  if (start >= edit.end) return { start: start + edit.growth, end: end + edit.growth };
  if (start <= edit.start && end >= edit.end && end + edit.growth > start)
    return { start, end: end + edit.growth };
  return undefined;
}

function lengthOf({ code: { span } }: OperationView): number {
  return span.end - span.start;
}

/** Where subscripts nest, the terms of the one on show win, and otherwise those of the outer one. */
function termMarks(source: string, report: CellReport, shown: OperationView | undefined): TermMark[] {
  const edit = editBetween(report.source, source);
  const operations = operationsOf(report).sort((a, b) => lengthOf(b) - lengthOf(a));
  if (shown && report.subscripts.some(({ runs }) => runs.some(({ id }) => id === shown.id))) {
    operations.unshift(shown);
  }
  const taken = new Uint8Array(source.length);
  const marks: TermMark[] = [];
  for (const { id, terms } of operations) {
    for (const [term, { code, hue }] of terms.entries()) {
      const range = code?.span.origin === report.id && follow(code.span, edit);
      if (!range || taken.subarray(range.start, range.end).includes(1)) continue;
      taken.fill(1, range.start, range.end);
      marks.push({ ...range, operationId: id, term, hue });
    }
  }
  return marks;
}

function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** Hints stand at the ends of lines, where they push no code aside. */
function hintMarks(source: string, { report, drawn }: Outcome): Marks['hints'] {
  const halfTyped = failedToParse(report);
  const { hints, source: old } = halfTyped ? drawn : report;
  const edit = editBetween(old, source);
  return hints.flatMap(({ offset, text }) => {
    if (halfTyped && lineEnd(old, offset) > edit.start) return [];
    const moved = follow({ start: offset - 1, end: offset }, edit);
    // Typing on at the end of a statement changes what it gives.
    if (!moved || (halfTyped && lineEnd(source, moved.end) !== lineEnd(old, offset))) return [];
    return { offset: lineEnd(source, moved.end), text };
  });
}

function errorMark(source: string, { error, source: old }: CellReport): Range | undefined {
  const range = error && follow(error.span, editBetween(old, source));
  if (!range || source.slice(range.start, range.end).trim() !== '') return range;
  // Something is missing here, so the last thing written is marked.
  const end = source.slice(0, range.end).trimEnd().length;
  return { start: Math.max(0, end - 1), end };
}

/** Reports trail the text, so their offsets are carried across whatever has been typed since. */
export function marksOf(
  source: string,
  outcome: Outcome | undefined,
  shown: OperationView | undefined,
  withError: boolean,
): Marks {
  if (!outcome) return { terms: [], hints: [] };
  const error = withError ? errorMark(source, outcome.report) : undefined;
  const terms = termMarks(source, outcome.drawn, shown);
  return {
    terms: error ? terms.filter(({ start, end }) => end <= error.start || start >= error.end) : terms,
    hints: hintMarks(source, outcome),
    error,
  };
}
