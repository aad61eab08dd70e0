import type { ComponentProps, ReactNode } from 'react';
import { termClass, type Marks } from './marks';

interface Props extends ComponentProps<'div'> {
  readonly source: string;
  readonly marks: Marks;
}

/** The code with its marks, to lie under a text area whose own text is transparent. */
export function MarkedText({ source, marks: { terms, hints, error }, ...attributes }: Props): ReactNode {
  const pieces = [
    ...terms.map((term) => ({ ...term, className: termClass(term), text: undefined })),
    ...(error ? [{ ...error, className: 'code-error', text: undefined }] : []),
    ...hints.map(({ offset, text }) => ({ start: offset, end: offset, className: 'code-hint', text })),
  ].sort((a, b) => a.start - b.start || a.end - b.end);

  const nodes: ReactNode[] = [];
  let done = 0;
  for (const { start, end, className, text } of pieces) {
    // A hint at the end of a line can fall inside a term that goes on below.
    if (start < done) continue;
    nodes.push(
      source.slice(done, start),
      <span key={nodes.length} className={className}>
        {text ?? source.slice(start, end)}
      </span>,
    );
    done = end;
  }
  return (
    <div className="marked-text" aria-hidden {...attributes}>
      {nodes}
      {source.slice(done)}
    </div>
  );
}
