import type { Plan } from '../plan/step';
import type { SubscriptSite } from '../python/object';
import type { Snippet } from '../python/span';
import type { IndexMap } from '../tensor/index-map';
import type { Moment } from '../tensor/moment';
import type { Tensor } from '../tensor/tensor';

export type TermKind = 'integer' | 'slice' | 'newaxis' | 'ellipsis' | 'array' | 'mask';

/** What one term of an index did. Axes that no term names are taken whole. */
export interface TermUse {
  readonly kind: TermKind;
  /** Absent where the terms are not written out, as in `x[index]` for a tuple `index`. */
  readonly code?: Snippet;
  readonly sourceAxes: readonly number[];
  /** For arrays and masks, all the axes that they broadcast to together. Arrays align to the last of them. */
  readonly resultAxes: readonly number[];
  /** The array or mask as given, in its own shape and dtype. `True` and `False` are 0-d masks. */
  readonly tensor?: Tensor;
}

interface Indexing {
  readonly site: SubscriptSite;
  readonly source: Tensor;
  readonly terms: readonly TermUse[];
  /** The very map that ran. For a write, its shape is that of the selection. */
  readonly map: IndexMap;
  readonly plan: Plan;
  /** The source, the terms' tensors, the map's lookups and a write's value, before the operation. */
  readonly before: Moment;
  /** A read's result, or a write's source, after it. */
  readonly after: Moment;
}

export interface Read extends Indexing {
  readonly kind: 'read';
  readonly result: Tensor;
  readonly sharing: 'view' | 'copy';
}

export interface Write extends Indexing {
  readonly kind: 'write';
  /**
   * The right side, before any cast; for `x[i] += v` it is `v`, and `site.operator` is set.
   * It aligns to the last axes of `map.shape`, and may have extra leading axes of length 1.
   */
  readonly value: Tensor;
  /** The library read elements of the right side after overwriting them. `value` is then what it read. */
  readonly readsOwnWrites: boolean;
}

/** One run of one subscript. */
export type Operation = Read | Write;
