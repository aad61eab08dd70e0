import { PyError } from '../../python/errors';
import { type Journaled, now, type SavedState } from '../../python/journal';
import type {
  BinaryOperator,
  Comparison,
  Int,
  PyObject,
  PyType,
  Runtime,
  SubscriptSite,
  UnaryOperator,
  Value,
} from '../../python/object';
import { indexedIterator } from '../../python/protocols';
import type { Visit } from '../../python/reachability';
import type { Outcome, Task } from '../../python/task';
import { castElement } from '../../tensor/cast';
import { type DType, dtypes, isInteger } from '../../tensor/dtype';
import type { Element } from '../../tensor/element';
import { formatShape, type Shape } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import { TensorObject } from '../dialect';
import { toPython } from './elements';
import { binaryOperator, compareOperator, containsValue, inPlaceOperator, unaryOperator } from './operators';
import { plainArithmetic } from './plain-arithmetic';
import { arrayRepr, arrayStr } from './printing/array';
import { formatScalar, scalarRepr } from './printing/scalar';
import { setProperty } from './properties';
import { getItem, getScalarItem, setItem } from './subscript/subscript';
import { ndarrayType, scalarTypes } from './types';

/** Arrays and scalars share their operators. */
export abstract class NumpyValue extends TensorObject {
  override unary(rt: Runtime, operator: UnaryOperator): Outcome<Value> {
    return unaryOperator(rt, operator, this);
  }

  override binary(
    rt: Runtime,
    operator: BinaryOperator,
    other: Value,
    reflected: boolean,
  ): Outcome<Value | undefined> {
    return reflected ? binaryOperator(rt, operator, other, this) : binaryOperator(rt, operator, this, other);
  }

  override formatsAsNumber(): boolean {
    return this.shape.length === 0;
  }

  override compare(rt: Runtime, operator: Comparison, other: Value): Outcome<Value | undefined> {
    return compareOperator(rt, operator, this, other);
  }
}

/** It holds its value itself, so a loop over elements allocates no storage. */
export class NumpyScalar extends NumpyValue {
  constructor(
    readonly dtype: DType,
    readonly element: Element,
  ) {
    super();
  }

  get type(): PyType {
    return scalarTypes.get(this.dtype)!;
  }

  get shape(): Shape {
    return [];
  }

  override getItem(rt: Runtime, index: Value, site?: SubscriptSite): Outcome<Value> {
    return getScalarItem(rt, this, index, site);
  }

  override binary(
    rt: Runtime,
    operator: BinaryOperator,
    other: Value,
    reflected: boolean,
  ): Outcome<Value | undefined> {
    return plainArithmetic(this, operator, other, reflected) ?? super.binary(rt, operator, other, reflected);
  }

  override truth(): boolean {
    return castElement(this.element, this.dtype, dtypes.bool) === 1;
  }

  override toIndex(): Int | undefined {
    return isInteger(this.dtype) ? (this.element as Int) : undefined;
  }

  override toNumber(): Value {
    return toPython(this.dtype, this.element);
  }

  override asKey(): Value {
    return this.toNumber();
  }

  override repr(): string {
    return scalarRepr(this.dtype, this.element);
  }

  override str(): string {
    return formatScalar(this.dtype, this.element);
  }
}

/** There is one `np.True_` and one `np.False_`, as `is` can tell. */
export const boolScalars = [0, 1].map((element) => new NumpyScalar(dtypes.bool, element));

export function scalarOf(dtype: DType, element: Element): NumpyScalar {
  return dtype.kind === 'bool' ? boolScalars[element as number] : new NumpyScalar(dtype, element);
}

export class NdArray extends NumpyValue implements Journaled {
  touchedAt = now();

  /** `base` is the array that owns the storage, if this one does not. */
  constructor(
    readonly tensor: Tensor,
    readonly base?: NdArray,
    public writeable = true,
  ) {
    super();
  }

  /** Takes a tensor in storage of its own. NumPy gives a fresh empty array strides of 0. */
  static owning(tensor: Tensor): NdArray {
    if (tensor.size > 0) return new NdArray(tensor);
    return new NdArray(tensor.withLayout({ ...tensor.layout, strides: tensor.shape.map(() => 0) }));
  }

  get type(): PyType {
    return ndarrayType;
  }

  get shape(): Shape {
    return this.tensor.shape;
  }

  get dtype(): DType {
    return this.tensor.dtype;
  }

  view(tensor: Tensor, writeable = this.writeable): NdArray {
    return new NdArray(tensor, this.base ?? this, writeable);
  }

  requireWriteable(): void {
    if (this.writeable) return;
    throw new PyError('ValueError', 'This array is read-only. Write to a .copy() of it instead.');
  }

  /** The first element. */
  *scalar(): Task<NumpyScalar> {
    yield* this.tensor.storage.block.toHost();
    return scalarOf(this.dtype, this.tensor.at(this.shape.map(() => 0)));
  }

  override getItem(rt: Runtime, index: Value, site?: SubscriptSite): Outcome<Value> {
    return getItem(rt, this, index, site);
  }

  override setItem(
    rt: Runtime,
    index: Value,
    value: Value,
    site?: SubscriptSite,
    operand?: Value,
  ): Outcome<void> {
    return setItem(rt, this, index, value, site, operand);
  }

  override deleteItem(): never {
    throw new PyError('ValueError', 'Elements cannot be deleted from an array, since its size is fixed.');
  }

  override setAttribute(rt: Runtime, name: string, value: Value): Outcome<boolean> {
    return setProperty(rt, this, name, value);
  }

  override length(): number {
    if (this.shape.length === 0)
      throw new PyError('TypeError', 'A 0-d array has no axis, so it has no length.');
    return this.shape[0];
  }

  override iterate(): PyObject {
    if (this.shape.length === 0) throw new PyError('TypeError', 'A 0-d array has no axis to iterate over.');
    return indexedIterator(this, 'iterator');
  }

  override contains(rt: Runtime, item: Value): Outcome<boolean> {
    return containsValue(rt, this, item);
  }

  override inPlace(rt: Runtime, operator: BinaryOperator, other: Value): Outcome<Value> {
    return inPlaceOperator(rt, operator, this, other);
  }

  override *truth(): Task<boolean> {
    if (this.tensor.size === 1) return (yield* this.scalar()).truth();
    throw new PyError(
      'ValueError',
      `An array of shape ${formatShape(this.shape)} is neither true nor false. ` +
        'Use .any() or .all(), and combine masks with &, | and ~ instead of and, or and not.',
    );
  }

  override *toIndex(): Task<Int | undefined> {
    return this.shape.length === 0 ? (yield* this.scalar()).toIndex() : undefined;
  }

  override *toNumber(): Task<Value> {
    if (this.shape.length === 0) return (yield* this.scalar()).toNumber();
    throw new PyError(
      'TypeError',
      `Only a 0-d array converts to a number, and this one has shape ${formatShape(this.shape)}.`,
    );
  }

  override asKey(): never {
    throw new PyError('TypeError', 'An array cannot be a key, because it can change.');
  }

  override *repr(): Task<string> {
    yield* this.tensor.storage.block.toHost();
    return arrayRepr(this.tensor);
  }

  override *str(): Task<string> {
    yield* this.tensor.storage.block.toHost();
    return arrayStr(this.tensor);
  }

  save(): SavedState {
    const { writeable } = this;
    return { restore: () => (this.writeable = writeable) };
  }

  override references(visit: Visit): void {
    visit(this.tensor.storage);
  }
}

/** NumPy hands back a 0-d result as a scalar. */
export function* arrayOrScalar(array: NdArray): Task<NumpyValue> {
  return array.shape.length === 0 ? yield* array.scalar() : array;
}
