import { PyError } from '../../python/errors';
import type { Int, Runtime, Value } from '../../python/object';
import { truth } from '../../python/protocols';
import { type Outcome, settle, type Task } from '../../python/task';
import {
  complexType,
  floatType,
  intType,
  PyComplex,
  PyFloat,
  PyList,
  PyRange,
  PyTuple,
  toInt,
  typeName,
} from '../../python/values';
import { castElement } from '../../tensor/cast';
import { type DType, dtypes, integerRange, isInteger } from '../../tensor/dtype';
import type { Complex, Element } from '../../tensor/element';
import { formatShape } from '../../tensor/shape';
import { NdArray, NumpyScalar } from './objects';

// Conversions between one Python value and one element.

export function toPython(dtype: DType, element: Element): Value {
  switch (dtype.kind) {
    case 'bool':
      return element === 1;
    case 'float':
      return new PyFloat(element as number);
    case 'complex':
      return new PyComplex((element as Complex).re, (element as Complex).im);
    default:
      return element as Int;
  }
}

export function isSequence(value: Value): value is PyList | PyTuple | PyRange {
  return value instanceof PyList || value instanceof PyTuple || value instanceof PyRange;
}

const ranges = new Map(
  Object.values(dtypes)
    .filter(isInteger)
    .map((dtype) => [dtype, integerRange(dtype).map(toInt)]),
);

export function fitsInteger(value: Int, dtype: DType): boolean {
  if (dtype === dtypes.int64 && typeof value === 'number') return true;
  const [least, greatest] = ranges.get(dtype)!;
  return value >= least && value <= greatest;
}

function packInt(value: Int, dtype: DType): Element {
  if (isInteger(dtype)) {
    if (fitsInteger(value, dtype)) return value;
    const [least, greatest] = ranges.get(dtype)!;
    throw new PyError(
      'OverflowError',
      `${value} does not fit ${dtype.name}, which holds ${least} to ${greatest}.`,
    );
  }
  if (dtype.kind !== 'bool' && !Number.isFinite(Number(value))) {
    throw new PyError('OverflowError', `This integer is too large for ${dtype.name}.`);
  }
  return castElement(Number(value), dtypes.float64, dtype);
}

function packFloat(value: number, dtype: DType): Element {
  if (!isInteger(dtype)) return castElement(value, dtypes.float64, dtype);
  if (Number.isFinite(value)) return packInt(toInt(BigInt(Math.trunc(value))), dtype);
  const [type, name] = Number.isNaN(value) ? ['ValueError', 'NaN'] : ['OverflowError', 'Infinity'];
  throw new PyError(type, `${name} cannot be stored as ${dtype.name}.`);
}

/** NumPy range-checks one of its own scalars only on the way into a signed integer. */
function packScalar({ dtype: from, element }: NumpyScalar, dtype: DType): Element {
  if (from === dtype) return element;
  if (dtype.kind !== 'int' || from === dtypes.bfloat16) return castElement(element, from, dtype);
  if (from.kind === 'complex') return packFloat((element as Complex).re, dtype);
  return from.kind === 'float' ? packFloat(element as number, dtype) : packInt(element as Int, dtype);
}

/** `undefined` unless the value is a Python or NumPy number. */
export function packNumber(value: Value, dtype: DType): Element | undefined {
  if (value instanceof NumpyScalar) return packScalar(value, dtype);
  if (typeof value === 'number' || typeof value === 'bigint') return packInt(value, dtype);
  if (value instanceof PyFloat) return packFloat(value.value, dtype);
  if (typeof value === 'boolean') return packInt(Number(value), dtype);
  if (!(value instanceof PyComplex)) return undefined;
  if (dtype.kind === 'complex' || dtype.kind === 'bool') {
    return castElement({ re: value.re, im: value.im }, dtypes.complex128, dtype);
  }
  throw new PyError('TypeError', `A complex number cannot be stored as ${dtype.name}.`);
}

function* packOther(rt: Runtime, value: Value, dtype: DType): Task<Element> {
  const { kind } = dtype;
  if (value instanceof NdArray) {
    if (value.shape.length === 0 || (kind === 'bool' && value.tensor.size === 1)) {
      return castElement((yield* value.scalar()).element, value.dtype, dtype);
    }
    throw new PyError(
      kind === 'complex' || dtype === dtypes.bfloat16 ? 'TypeError' : 'ValueError',
      `One element cannot hold an array of shape ${formatShape(value.shape)}.`,
    );
  }
  if (kind === 'bool') return Number(yield* settle(truth(rt, value)));
  if (dtype !== dtypes.bfloat16) {
    if (value === null && !isInteger(dtype)) return packNumber(nanFor(dtype), dtype)!;
    if (typeof value === 'string') {
      const parser = isInteger(dtype) ? intType : kind === 'float' ? floatType : complexType;
      return packNumber(yield* rt.invoke(parser, [value]), dtype)!;
    }
  }
  const isFloatSequence = kind === 'float' && dtype !== dtypes.bfloat16 && isSequence(value);
  throw new PyError(
    isFloatSequence ? 'ValueError' : 'TypeError',
    `One ${dtype.name} element cannot hold ${value === null ? 'None' : `a ${typeName(value)}`}.`,
  );
}

function nanFor(dtype: DType): Value {
  return dtype.kind === 'complex' ? new PyComplex(NaN, NaN) : new PyFloat(NaN);
}

/** What `x[0] = value` stores. */
export function pack(rt: Runtime, value: Value, dtype: DType): Outcome<Element> {
  return packNumber(value, dtype) ?? packOther(rt, value, dtype);
}
