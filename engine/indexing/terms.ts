import { PyError } from '../python/errors';
import type { Int } from '../python/object';
import type { Snippet } from '../python/span';
import { counted } from '../python/text';
import type { PySlice } from '../python/values';
import { formatShape, type Shape, upTo } from '../tensor/shape';
import type { Tensor } from '../tensor/tensor';

/** One comma-separated part of an index. What a Python value means as a term is each dialect's policy. */
export type Term = { readonly code?: Snippet } & (
  | { readonly kind: 'integer'; readonly value: Int; readonly fromArray?: boolean }
  | { readonly kind: 'slice'; readonly slice: PySlice }
  | { readonly kind: 'newaxis' }
  | { readonly kind: 'ellipsis' }
  | { readonly kind: 'array'; readonly tensor: Tensor }
  | { readonly kind: 'mask'; readonly tensor: Tensor }
);

export type AxisTerm = Term & { readonly sourceAxes: readonly number[] };

function axesTaken(term: Term): number {
  if (term.kind === 'newaxis' || term.kind === 'ellipsis') return 0;
  return term.kind === 'mask' ? term.tensor.rank : 1;
}

/** Gives each term its source axes, in place. The ellipsis takes those that are left over. */
export function assignAxes(terms: readonly Term[], shape: Shape): AxisTerm[] {
  const named = terms.reduce((count, term) => count + axesTaken(term), 0);
  let next = 0;
  return terms.map((term) => {
    const first = next;
    next += term.kind === 'ellipsis' ? Math.max(0, shape.length - named) : axesTaken(term);
    if (next > shape.length) {
      throw new PyError(
        'IndexError',
        `Too many indices: the index needs ${counted(named, 'axis', 'axes')}, ` +
          `but shape ${formatShape(shape)} has ${shape.length === 0 ? 'none' : `only ${shape.length}`}.`,
        term.code?.span,
      );
    }
    return Object.assign(term, { sourceAxes: upTo(next - first).map((axis) => first + axis) });
  });
}
