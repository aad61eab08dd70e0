import { PyError } from '../python/errors';
import { affine, type IndexMap, type Lookup } from '../tensor/index-map';
import { broadcastShapes, formatShape, type Shape, upTo } from '../tensor/shape';
import type { Tensor } from '../tensor/tensor';
import type { TermUse } from '../trace/operation';
import type { Run } from './bounds';
import type { AxisTerm } from './terms';

/** What a term takes from the source, once it is checked and clipped. */
export type Choice = { readonly term: AxisTerm } & (
  | { readonly kind: 'position'; readonly position: number }
  /** One per source axis of the term. */
  | { readonly kind: 'runs'; readonly runs: readonly Run[] }
  | { readonly kind: 'newaxis' }
  /** One index per source axis, each of `shape`. A lone `True` has a shape and no index. */
  | { readonly kind: 'lookups'; readonly indices: readonly Tensor[]; readonly shape: Shape }
);

export interface Selection {
  readonly map: IndexMap;
  readonly uses: readonly TermUse[];
  /** The result axes that the index arrays broadcast to. */
  readonly sharedAxes: readonly number[];
}

export function wholeAxis(length: number): Run {
  return { start: 0, step: 1, length };
}

function keptLengths(choices: readonly Choice[]): number[] {
  const lengths = [];
  for (const choice of choices) {
    if (choice.kind === 'newaxis') lengths.push(1);
    if (choice.kind === 'runs') for (const run of choice.runs) lengths.push(run.length);
  }
  return lengths;
}

/** The shape that all index arrays broadcast to. */
function sharedShape(choices: readonly Choice[]): Shape {
  const lookups = choices.filter((choice) => choice.kind === 'lookups');
  const describe = ({ term, shape }: (typeof lookups)[number]): string =>
    term.kind === 'mask' ? `${formatShape(shape)}, from a mask's True entries` : formatShape(shape);
  lookups.forEach((later, position) => {
    const earlier = lookups.slice(0, position).find(({ shape }) => !broadcastShapes([shape, later.shape]));
    if (!earlier) return;
    throw new PyError(
      'IndexError',
      `Index arrays are walked together, so their shapes must broadcast. ` +
        `This one has shape ${describe(later)}; an earlier one has ${describe(earlier)}.`,
      later.term.code?.span,
    );
  });
  return broadcastShapes(lookups.map(({ shape }) => shape))!;
}

/**
 * Where the index arrays' shared axes go: in their place if they are adjacent, otherwise first.
 * Libraries differ on whether an integer counts as one of them.
 */
export function sharedAxesPosition(choices: readonly Choice[], integersAreArrays: boolean): number {
  const relevant = choices.filter(({ kind }) => integersAreArrays || kind !== 'position');
  const isArray = relevant.map(({ kind }) => kind === 'lookups' || kind === 'position');
  const [first, last] = [isArray.indexOf(true), isArray.lastIndexOf(true)];
  if (first < 0 || isArray.slice(first, last).includes(false)) return 0;
  return keptLengths(relevant.slice(0, first)).length;
}

/** Builds the one IndexMap for a whole index. Source axes past the last term are taken whole. */
export function select(sourceShape: Shape, choices: readonly Choice[], sharedAt: number): Selection {
  const shared = sharedShape(choices);
  const sharedAxes = shared.map((_, axis) => sharedAt + axis);
  const trailing = sourceShape.slice(choices.reduce((count, { term }) => count + term.sourceAxes.length, 0));
  const shape = keptLengths(choices)
    .concat(trailing)
    .toSpliced(sharedAt, 0, ...shared);
  const keptAxes = upTo(shape.length).filter((axis) => !sharedAxes.includes(axis));

  const lookup = (index: Tensor): Lookup => {
    const { strides, offset } = index.broadcastTo(shared).layout;
    const spread = shape.map((_, axis) => strides[axis - sharedAt] ?? 0);
    return { kind: 'lookup', index: index.withLayout({ shape, strides: spread, offset }) };
  };

  const rules: IndexMap['rules'][number][] = [];
  const uses = choices.map((choice): TermUse => {
    const resultAxes =
      choice.kind === 'lookups' ? sharedAxes : keptAxes.splice(0, keptLengths([choice]).length);
    if (choice.kind === 'position') rules.push(affine(shape.length, undefined, choice.position));
    if (choice.kind === 'lookups') rules.push(...choice.indices.map(lookup));
    if (choice.kind === 'runs') {
      rules.push(
        ...choice.runs.map(({ start, step }, i) => affine(shape.length, resultAxes[i], start, step)),
      );
    }
    const { term } = choice;
    const tensor = 'tensor' in term ? term.tensor : undefined;
    return { kind: term.kind, code: term.code, sourceAxes: term.sourceAxes, resultAxes, tensor };
  });
  rules.push(...keptAxes.map((axis) => affine(shape.length, axis)));
  return { map: { shape, domain: sourceShape, rules }, uses, sharedAxes };
}
