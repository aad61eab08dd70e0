import { assignAxes, type AxisTerm, type Term } from '../../../indexing/terms';
import { checkMaskShape } from '../../../indexing/bounds';
import { Failure, PyError } from '../../../python/errors';
import type { Int, Runtime, SubscriptSite, Value } from '../../../python/object';
import { repr } from '../../../python/protocols';
import type { Span } from '../../../python/span';
import { type Outcome, settle, type Task } from '../../../python/task';
import { ELLIPSIS, PyFloat, PySlice, PyTuple, typeName } from '../../../python/values';
import { dtypes, isInteger } from '../../../tensor/dtype';
import { sameShape, type Shape, sizeOf } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';
import { fitsInteger, isSequence } from '../elements';
import { flatten, inferDType, materialise, MAX_RANK } from '../nested';
import { NdArray, NumpyScalar } from '../objects';

/** Points an error that has no span yet at the code that caused it. */
export function* blaming<T>(span: Span | undefined, work: () => Outcome<T>): Task<T> {
  try {
    return yield* settle(work());
  } catch (error) {
    if (error instanceof Failure) error.span ??= span;
    throw error;
  }
}

function* notAnIndex(rt: Runtime, value: Value): Task<never> {
  let problem = `A ${typeName(value)} is not an index.`;
  if (value instanceof NdArray) problem = `This index array holds ${value.dtype.name}.`;
  else if (isSequence(value))
    problem = `This ${typeName(value)} holds something other than integers or booleans.`;
  else if (typeof value === 'bigint') problem = 'This integer is too large to be an index.';
  else if (value instanceof PyFloat || value instanceof NumpyScalar) {
    problem = `${yield* settle(repr(rt, value))} is not an integer.`;
  }
  throw new PyError(
    'IndexError',
    `${problem} An index is made of integers, slices, None, ... and arrays of integers or booleans.`,
  );
}

function integerTerm(value: Int, fromArray: boolean): Term {
  if (fitsInteger(value, dtypes.int64)) return { kind: 'integer', value, fromArray };
  throw new PyError('OverflowError', `The index ${value} does not fit a signed 64-bit integer.`);
}

function* toTerm(rt: Runtime, value: Value): Task<Term> {
  if (typeof value === 'number') return { kind: 'integer', value };
  if (value instanceof PySlice) return { kind: 'slice', slice: value };
  if (value === null) return { kind: 'newaxis' };
  if (value === ELLIPSIS) return { kind: 'ellipsis' };
  let array = value;
  if (!(array instanceof NdArray)) {
    const nested = yield* flatten(rt, value);
    const dtype = sizeOf(nested.shape) === 0 ? dtypes.int64 : inferDType(nested);
    if (!dtype) return yield* notAnIndex(rt, value);
    array = new NdArray(yield* materialise(rt, nested, dtype));
  }
  const { tensor } = array as NdArray;
  if (tensor.dtype === dtypes.bool) return { kind: 'mask', tensor };
  if (!isInteger(tensor.dtype)) return yield* notAnIndex(rt, value);
  if (tensor.rank > 0) return { kind: 'array', tensor };
  return integerTerm((yield* (array as NdArray).scalar()).element as Int, array === value);
}

function checkResultRank(terms: readonly AxisTerm[], shape: Shape, span?: Span): void {
  let [kept, shared] = [shape.length, 0];
  for (const term of terms) {
    if (term.kind === 'newaxis') kept++;
    else if (term.kind !== 'slice' && term.kind !== 'ellipsis') kept -= term.sourceAxes.length;
    if ('tensor' in term) shared = Math.max(shared, term.kind === 'mask' ? 1 : term.tensor.rank);
  }
  const rank = kept + shared;
  if (rank <= MAX_RANK) return;
  throw new PyError('IndexError', `The result would have ${rank} axes, and the limit is ${MAX_RANK}.`, span);
}

/** Reads an index as NumPy does: only an outer tuple has several terms, and any other sequence is an array. */
export function* parseIndex(rt: Runtime, shape: Shape, index: Value, site?: SubscriptSite): Task<AxisTerm[]> {
  const terms: Term[] = [];
  for (const [position, value] of (index instanceof PyTuple ? index.items : [index]).entries()) {
    const code = index instanceof PyTuple ? site?.terms[position] : site?.index;
    const span = (code ?? site?.index)?.span;
    if (value === ELLIPSIS && terms.some(({ kind }) => kind === 'ellipsis')) {
      throw new PyError(
        'IndexError',
        'An index can hold only one ..., since two could share the axes in several ways.',
        span,
      );
    }
    terms.push(Object.assign(yield* blaming(span, () => toTerm(rt, value)), { code }));
  }
  const placed = assignAxes(terms, shape);
  checkResultRank(placed, shape, site?.index.span);
  for (const term of placed) {
    if (term.kind === 'mask') checkMaskShape(term.tensor, term.sourceAxes, shape, term.code?.span);
  }
  return placed;
}

/** One integer per axis, which gives a scalar and not a 0-d view. */
export function namesOneElement(terms: readonly Term[], shape: Shape): boolean {
  return terms.length === shape.length && terms.every(({ kind }) => kind === 'integer');
}

/** One mask over all axes, for which NumPy has rules of its own. */
export function wholeMask(terms: readonly Term[], shape: Shape): Tensor | undefined {
  const [term] = terms;
  return terms.length === 1 && term.kind === 'mask' && sameShape(term.tensor.shape, shape)
    ? term.tensor
    : undefined;
}

export function isAdvanced(terms: readonly Term[]): boolean {
  return terms.some(({ kind }) => kind === 'array' || kind === 'mask');
}
