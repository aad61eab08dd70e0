import type { BackendChoice, BackendName } from '../backends/backend';
import type { Span } from '../python/span';
import type { Shape } from '../tensor/shape';
import type { OperationView } from './picture/views';

/** A code cell. Its `id` is the `origin` of the spans in it. */
export interface CellInput {
  readonly id: string;
  readonly source: string;
  /** The user stopped it. It is passed over, as if it were empty. */
  readonly stopped?: boolean;
}

export interface NotebookInput {
  readonly cells: readonly CellInput[];
  readonly dialect: string;
  readonly backend: BackendChoice;
  /** The cell being worked on. Its pictures are the last to be given up when memory runs short. */
  readonly focus?: string;
}

export interface ErrorReport {
  /** An exception's name, or `Unsupported`. */
  readonly type: string;
  readonly message: string;
  /** In the cell that ran: the term at fault, or the call that led to it. Lines and columns count from 1. */
  readonly span: Span & { readonly line: number; readonly column: number };
}

/** A note to show after a statement, such as `(2, 3) copy`. */
export interface Hint {
  readonly offset: number;
  readonly text: string;
}

/** One subscript and its runs. In a loop, only the first runs are kept. */
export interface SubscriptReport {
  readonly runs: readonly OperationView[];
  readonly runCount: number;
}

export interface CellReport {
  readonly id: string;
  /** The text that ran, to which all offsets refer. */
  readonly source: string;
  readonly stdout: string;
  /** The `repr` of a closing expression, unless it is `None`. */
  readonly value?: string;
  readonly error?: ErrorReport;
  readonly hints: readonly Hint[];
  /** In the order in which they first finished. Those before an error are included. */
  readonly subscripts: readonly SubscriptReport[];
  /** Its pictures were given up to save memory. Making it the `focus` brings them back. */
  readonly released: boolean;
}

export interface Variable {
  readonly name: string;
  readonly typeName: string;
  readonly tensor?: { readonly shape: Shape; readonly dtype: string };
  /** For a sample that no cell has replaced, the Python that defines it. */
  readonly sample?: { readonly source: string; readonly description: string };
}

export interface BackendStatus {
  readonly name: BackendName;
  /** The adapter's name, or why the CPU is in use. */
  readonly detail: string;
}

export type NotebookEvent =
  | { readonly kind: 'started'; readonly id: string }
  /** Sent for each cell that ran anew. The others' reports still stand. */
  | { readonly kind: 'cell'; readonly report: CellReport }
  /** Every cell is up to date. Not sent for an update that a newer one cancelled. */
  | { readonly kind: 'settled'; readonly variables: readonly Variable[]; readonly backend: BackendStatus };
