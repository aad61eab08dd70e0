import { Failure } from '../python/errors';
import type { Span } from '../python/span';
import type { ErrorReport } from './reports';

function locate(span: Span, source: string): ErrorReport['span'] {
  const lines = source.slice(0, span.start).split('\n');
  return { ...span, line: lines.length, column: lines[lines.length - 1].length + 1 };
}

/** Points at the innermost code of this source that was involved, since a function may stand in another cell. */
export function reportError(error: unknown, origin: string, source: string): ErrorReport {
  const start = { origin, start: 0, end: 0 };
  if (!(error instanceof Failure)) {
    return {
      type: 'InternalError',
      message: `Stridewise failed: ${String(error)}`,
      span: locate(start, source),
    };
  }
  const span = [...error.callers, error.span].findLast((candidate) => candidate?.origin === origin);
  return { type: error.type, message: error.message, span: locate(span ?? start, source) };
}
