import { PyError } from '../../python/errors';
import type { Value } from '../../python/object';
import { type AxisOrder, isDense, type Layout } from '../../tensor/layout';
import { upTo } from '../../tensor/shape';

// Which way NumPy lays out a fresh array. It shows in strides, and decides whether a later reshape is a view.

export type Order = 'C' | 'F' | 'A' | 'K';

export function parseOrder(value: Value | undefined, fallback: Order, allowed = 'CFAK'): Order {
  if (value === undefined || value === null) return fallback;
  if (typeof value !== 'string')
    throw new PyError('TypeError', 'order must be a string, such as "C" or "F".');
  if (value.length === 1 && allowed.includes(value.toUpperCase())) return value.toUpperCase() as Order;
  throw new PyError('ValueError', `order must be one of ${[...allowed].join(', ')}, not '${value}'.`);
}

export function isFortran(layout: Layout): boolean {
  return isDense(layout, upTo(layout.shape.length).reverse());
}

export function byStride(strides: readonly number[]): AxisOrder {
  return upTo(strides.length).sort((a, b) => Math.abs(strides[b]) - Math.abs(strides[a]));
}

/** The order of a copy of `like`. */
export function copyOrder(order: Order, like: Layout): AxisOrder {
  const axes = upTo(like.shape.length);
  if (order === 'F') return axes.reverse();
  if (order === 'C' || isDense(like)) return axes;
  if (isFortran(like)) return axes.reverse();
  return order === 'K' ? byStride(like.strides) : axes;
}

/**
 * An insertion sort that moves `axis` ahead of `other` when the layouts that can tell agree on it.
 * `votes` gives their opinions; with none, the search goes on past `other`.
 */
function sortByVote(axes: number[], votes: (axis: number, other: number) => boolean[]): number[] {
  for (let i = 1; i < axes.length; i++) {
    let target = i;
    for (let j = i - 1; j >= 0; j--) {
      const opinions = votes(axes[i], axes[j]);
      if (opinions.includes(false)) break;
      if (opinions.length > 0) target = j;
    }
    axes.splice(target, 0, ...axes.splice(i, 1));
  }
  return axes;
}

/** The order in which NumPy walks operands of one shape together. Row-major wins where they disagree. */
export function iterationOrder(layouts: readonly Layout[]): AxisOrder {
  const moves = ({ shape, strides }: Layout, axis: number): boolean =>
    shape[axis] !== 1 && strides[axis] !== 0;
  return sortByVote(upTo(layouts[0].shape.length).reverse(), (axis, other) =>
    layouts
      .filter((layout) => moves(layout, axis) && moves(layout, other))
      .map(({ strides }) => Math.abs(strides[axis]) < Math.abs(strides[other])),
  ).reverse();
}

export function concatenationOrder(layouts: readonly Layout[]): AxisOrder {
  return sortByVote(upTo(layouts[0].shape.length), (axis, other) =>
    layouts
      .filter(({ shape }) => shape[axis] !== 1 && shape[other] !== 1)
      .map(({ strides }) => Math.abs(strides[axis]) > Math.abs(strides[other])),
  );
}
