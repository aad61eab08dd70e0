import type { Element } from './element';
import { type Layout, positionOf, reshapeLayout } from './layout';
import { type Coordinate, ravel, sameShape, type Shape, unravel, upTo } from './shape';
import type { Tensor } from './tensor';

/** A source coordinate that is `start + Σ resultCoordinate[axis] * steps[axis]`. */
export interface Affine {
  readonly kind: 'affine';
  readonly start: number;
  readonly steps: readonly number[];
}

/** A source coordinate that is read from a tensor. Negative entries count from the end. */
export interface Lookup {
  readonly kind: 'lookup';
  /** int32 or int64, of the result's shape: it has stride 0 along the axes that it does not vary on. */
  readonly index: Tensor;
}

/** The function from result coordinates to source coordinates behind every view, gather and scatter. */
export interface IndexMap {
  readonly shape: Shape;
  /** The source's shape. For a reshape it differs, and coordinates go through the row-major position. */
  readonly domain: Shape;
  /** One per axis of `domain`. */
  readonly rules: readonly (Affine | Lookup)[];
}

/**
 * An IndexMap composed with its source's layout. The element for a coordinate of `base.shape` lies at
 * `base.offset + Σ coordinate·base.stride + Σ wrap(index[coordinate], length)·stride`.
 */
export interface Addresses {
  readonly base: Tensor;
  readonly lookups: readonly { readonly index: Tensor; readonly length: number; readonly stride: number }[];
}

/** Follows one result axis, or stays at `start` if there is none. */
export function affine(resultRank: number, resultAxis: number | undefined, start = 0, step = 1): Affine {
  return { kind: 'affine', start, steps: upTo(resultRank).map((axis) => (axis === resultAxis ? step : 0)) };
}

/** Keeps the row-major order of elements. With the source's own shape, it is the identity. */
export function reshapeMap(shape: Shape): IndexMap {
  return { shape, domain: shape, rules: shape.map((_, axis) => affine(shape.length, axis)) };
}

export function lookupsOf(map: IndexMap): Tensor[] {
  return map.rules.flatMap((rule) => (rule.kind === 'lookup' ? [rule.index] : []));
}

export function wrap(entry: number, length: number): number {
  return entry < 0 ? entry + length : entry;
}

/** `read` gives an index tensor's entry, as of whichever moment the caller asks about. */
export function sourceCoordinate(
  map: IndexMap,
  sourceShape: Shape,
  coordinate: Coordinate,
  read: (index: Tensor, coordinate: Coordinate) => Element,
): number[] {
  const inDomain = map.rules.map((rule, axis) =>
    rule.kind === 'lookup'
      ? wrap(read(rule.index, coordinate) as number, map.domain[axis])
      : positionOf({ shape: map.shape, strides: rule.steps, offset: rule.start }, coordinate),
  );
  return unravel(ravel(inDomain, map.domain), sourceShape);
}

/** `undefined` for a reshape that the source's strides cannot express. */
export function addressesOf(source: Tensor, map: IndexMap): Addresses | undefined {
  const layout = domainLayout(source.layout, map.domain);
  if (!layout) return undefined;
  const strides = map.shape.map(() => 0);
  const lookups: Addresses['lookups'][number][] = [];
  let { offset } = layout;
  map.rules.forEach((rule, axis) => {
    const stride = layout.strides[axis];
    if (rule.kind === 'lookup') {
      lookups.push({ index: rule.index, length: map.domain[axis], stride });
    } else {
      offset += rule.start * stride;
      rule.steps.forEach((step, resultAxis) => (strides[resultAxis] += step * stride));
    }
  });
  return { base: source.withLayout({ shape: map.shape, strides, offset }), lookups };
}

function domainLayout(layout: Layout, domain: Shape): Layout | undefined {
  return sameShape(layout.shape, domain) ? layout : reshapeLayout(layout, domain);
}
