import type { Task } from '../python/task';
import type { ElementOp } from '../tensor/element-ops';
import type { Addresses } from '../tensor/index-map';
import type { Tensor } from '../tensor/tensor';

export type Reduction = 'sum' | 'prod' | 'min' | 'max' | 'argmin' | 'argmax';

/**
 * One piece of work for a backend. Any tensor may have any strides, and any may be empty or 0-d.
 * The caller has broadcast the inputs, checked every index, saved the pages that will be overwritten,
 * and made sure that what is written shares no storage with what is read, except where noted.
 */
export type Kernel =
  /** `out[c] = from[c]`, bit for bit. With no lookups it is a strided copy. `out` is fresh. */
  | { readonly kind: 'gather'; readonly from: Addresses; readonly out: Tensor }
  /**
   * `to[c] = value[c]` or `+=`, as if in row-major order: among duplicate targets the last wins.
   * For `+=` the value may have a wider dtype, in which each sum is taken before it is cast.
   */
  | {
      readonly kind: 'scatter';
      readonly to: Addresses;
      readonly value: Tensor;
      readonly combine: 'set' | 'add';
    }
  /** Sets the 0-d int32 `out` to 1 if an int32 or int64 entry lies outside `[-length, length)`, else to 0. */
  | { readonly kind: 'bounds'; readonly index: Tensor; readonly length: number; readonly out: Tensor }
  /** Sets the 0-d int32 `out` to the number of true entries. */
  | { readonly kind: 'count'; readonly mask: Tensor; readonly out: Tensor }
  /** Fills the fresh, row-major int32 `out`, of shape `(mask.rank, count)`, with the true entries' coordinates. */
  | { readonly kind: 'compact'; readonly mask: Tensor; readonly out: Tensor }
  /**
   * `out[c] = op(...inputs[c])`. The inputs share one dtype, apart from `where`'s first, which is bool.
   * `cast` converts to `out`'s dtype. `out` is fresh, or is the very same view as an input and repeats no element.
   */
  | { readonly kind: 'map'; readonly op: ElementOp; readonly inputs: readonly Tensor[]; readonly out: Tensor }
  /** Reduces the axes of `input` past `out.rank`. `out` is fresh and of the same dtype, or int64 for a position. */
  | { readonly kind: 'reduce'; readonly op: Reduction; readonly input: Tensor; readonly out: Tensor };

export type BackendName = 'CPU' | 'WebGPU';

export interface Backend {
  readonly name: BackendName;
  /** Whether it can run this kernel, with exactly the CPU's result. */
  accepts(kernel: Kernel): boolean;
  /** Waits only to fetch inputs from elsewhere. The output stays where it was computed. */
  run(kernel: Kernel): Task<void>;
}

export type BackendChoice = 'auto' | 'webgpu' | 'cpu';
