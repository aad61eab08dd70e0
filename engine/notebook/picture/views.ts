import type { Snippet } from '../../python/span';
import type { DTypeName } from '../../tensor/dtype';
import type { Shape } from '../../tensor/shape';
import type { TermKind } from '../../trace/operation';

export interface TermView {
  readonly kind: TermKind;
  readonly code?: Snippet;
  /** The colour of the axis that it acts on: the CSS token `--axis-${hue}`, from 0 to 5. */
  readonly hue?: number;
}

export interface AxisView {
  readonly hue: number;
  /** The term that indexes this axis, or that made it. */
  readonly term?: number;
}

export type PanelRole = 'source' | 'index' | 'result' | 'before' | 'value' | 'after';

/** One of the tensors drawn for an operation. */
export interface PanelView {
  readonly role: PanelRole;
  /** Short, and fit to be followed by a subscript. */
  readonly name: string;
  readonly shape: Shape;
  readonly dtype: DTypeName;
  readonly axes: readonly AxisView[];
  /** For an index panel, its term. */
  readonly term?: number;
  /** For the result. */
  readonly sharing?: 'view' | 'copy';
}

/** All that the page knows of an operation before it asks for windows. */
export interface OperationView {
  /** Never reused, so an answer about it can be cached. */
  readonly id: number;
  readonly kind: 'read' | 'write';
  /** The subscript. */
  readonly code: Snippet;
  /** For a write, `=`, `+=` and so on. */
  readonly assignment?: string;
  readonly terms: readonly TermView[];
  /** The result's shape, or that of the selection written to. */
  readonly shape: Shape;
  /** From left to right. */
  readonly panels: readonly PanelView[];
}

/** A run of text. With a `hue` it takes an axis's colour. */
export interface Phrase {
  readonly text: string;
  readonly style?: 'code' | 'strong';
  readonly hue?: number;
}

/** What must be known of the data before the panels can be laid out. */
export interface Summary {
  readonly sentence: readonly Phrase[];
  /** Source elements selected at least once. */
  readonly distinct: number;
  readonly panels: readonly {
    /** The longest text among a spread of its elements. */
    readonly textLength: number;
    /** The cell to scroll to. */
    readonly start: number;
  }[];
}

/** Cells are named by their row-major position in their panel's tensor. */
export interface CellRef {
  readonly panel: number;
  readonly position: number;
}

export interface WindowRequest {
  readonly panel: number;
  readonly positions: readonly number[];
  readonly withTexts: boolean;
  /** For each axis, the stretches of it for which to say whether anything in them is selected. */
  readonly stretches: readonly (readonly (readonly [start: number, end: number])[])[];
}

/** Entries match those of the request. */
export interface WindowData {
  /** The exact values. */
  readonly texts?: readonly string[];
  /** How often a source element is read or written. Elsewhere 1, or 0 for a cell that has no effect. */
  readonly counts: Float64Array;
  /** For a read, where the element comes among those selected, from 0 to 1 in source order. */
  readonly origins: Float32Array;
  readonly stretchesHit: readonly (readonly boolean[])[];
}

/** Where one cell's element came from and where it went. */
export interface Link {
  /** The first few routes through the cell, each from left to right. */
  readonly paths: readonly (readonly CellRef[])[];
  /** How many routes there are in all. */
  readonly count: number;
  /** For each panel, the cells on those routes. */
  readonly partners: readonly (readonly number[])[];
  readonly equation: readonly Phrase[];
  readonly remark: readonly Phrase[];
}

/** What one term selects by itself. */
export interface TermSelection {
  /** For each panel, those of the given cells that it selects. */
  readonly cells: readonly (readonly number[])[];
  readonly sentence: readonly Phrase[];
}
