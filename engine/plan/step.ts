import type { BackendName, Reduction } from '../backends/backend';
import type { Span } from '../python/span';
import type { DType } from '../tensor/dtype';
import type { ElementOp } from '../tensor/element-ops';
import type { IndexMap } from '../tensor/index-map';
import type { AxisOrder } from '../tensor/layout';
import type { Tensor } from '../tensor/tensor';

/** The few ways in which any step is carried out. `order` is the memory order of a fresh result. */
export type Primitive =
  | { readonly kind: 'view'; readonly source: Tensor; readonly map: IndexMap }
  | { readonly kind: 'gather'; readonly source: Tensor; readonly map: IndexMap; readonly order?: AxisOrder }
  | {
      readonly kind: 'scatter';
      readonly target: Tensor;
      readonly map: IndexMap;
      readonly value: Tensor;
      readonly combine: 'set' | 'add';
    }
  | { readonly kind: 'compact'; readonly mask: Tensor }
  | {
      readonly kind: 'map';
      readonly op: ElementOp;
      readonly inputs: readonly Tensor[];
      readonly dtype: DType;
      readonly order?: AxisOrder;
      /** Written in place, instead of a fresh result. It is one of the inputs. */
      readonly into?: Tensor;
    }
  | {
      readonly kind: 'reduce';
      readonly op: Reduction;
      readonly input: Tensor;
      readonly axes: readonly number[];
    };

export interface Step {
  /** The library's own name for it. */
  readonly op: string;
  readonly primitive: Primitive;
  /** The code that caused it. */
  readonly span?: Span;
}

export interface ExecutedStep extends Step {
  readonly output: Tensor;
  /** Absent for a view, which runs nothing. */
  readonly ranOn?: BackendName;
}

/** The steps that ran for one operation, in order. */
export type Plan = readonly ExecutedStep[];
