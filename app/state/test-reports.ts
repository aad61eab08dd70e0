import type { OperationView } from '../../engine/notebook/picture/views';
import type { CellReport } from '../../engine/notebook/reports';
import type { Snippet } from '../../engine/python/span';

interface Facts {
  /** The text of each subscript that ran. Its terms are what its last brackets hold. */
  readonly ran?: readonly string[];
  /** The error's type, and the text at fault. */
  readonly failed?: readonly [string, string];
  /** Hints, by the text that they follow. */
  readonly hints?: Readonly<Record<string, string>>;
}

let operationCount = 0;

/** A report for tests, with spans found by their text. */
export function reportOn(source: string, { ran = [], failed, hints = {} }: Facts): CellReport {
  const find = (text: string, from = 0): Snippet => {
    const start = source.indexOf(text, from);
    return { text, span: { origin: 'cell', start, end: start + text.length } };
  };
  const operation = (text: string): OperationView => {
    const code = find(text);
    const inside = text.indexOf('[') + 1;
    const terms = text.slice(inside, -1).split(', ');
    return {
      id: operationCount++,
      kind: source.startsWith(' = ', code.span.end) ? 'write' : 'read',
      code,
      terms: terms.map((term, hue) => ({ kind: 'integer', hue, code: find(term, code.span.start + inside) })),
      shape: [],
      panels: [],
    };
  };
  return {
    id: 'cell',
    source,
    stdout: '',
    released: false,
    subscripts: ran.map((text) => ({ runs: [operation(text)], runCount: 1 })),
    hints: Object.entries(hints).map(([after, text]) => ({ offset: find(after).span.end, text })),
    error: failed && { type: failed[0], message: '', span: { ...find(failed[1]).span, line: 1, column: 1 } },
  };
}
