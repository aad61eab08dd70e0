import type { Snippet } from '../../python/span';
import type { Shape } from '../../tensor/shape';
import type { TermKind } from '../../trace/operation';

export interface TermView {
  readonly kind: TermKind;
  readonly code?: Snippet;
  /** The colour of the axis that it acts on: the CSS token `--axis-${hue}`, from 0 to 5. */
  readonly hue?: number;
}

/** All that the page knows of an operation before it asks for windows. */
export interface OperationView {
  /** Never reused, so an answer about it can be cached. */
  readonly id: number;
  readonly kind: 'read' | 'write';
  /** The subscript. */
  readonly code: Snippet;
  readonly terms: readonly TermView[];
  /** The result's shape, or that of the selection written to. */
  readonly shape: Shape;
}
