import { f16round } from '@petamoriken/float16';
import { type DType, dtypes, integerRange, isInteger, realPart } from './dtype';
import { decodeBfloat16, type Element, encodeBfloat16 } from './element';
import { type LaneFunction, unchanged } from './lane-ops';

const TWO_31 = 2 ** 31;
const TWO_63 = 2 ** 63;

/** Wraps an integer to a 64-bit dtype, in canonical form. */
export function wrapBigint(value: bigint, dtype: DType): number | bigint {
  const wrapped = dtype.kind === 'int' ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value);
  const number = Number(wrapped);
  return Number.isSafeInteger(number) ? number : wrapped;
}

/** Rounds to a float dtype, or wraps a whole number to an integer dtype, in canonical form. */
export function fitNumber(value: number, dtype: DType): number | bigint {
  switch (dtype.name) {
    case 'int64':
      // Adding zero turns -0 into 0.
      return Number.isSafeInteger(value) ? value + 0 : wrapBigint(BigInt(value), dtype);
    case 'float32':
      return Math.fround(value);
    case 'int32':
    case 'bool':
      return value | 0;
    case 'uint8':
      return value & 0xff;
    case 'int8':
      return (value << 24) >> 24;
    case 'uint16':
      return value & 0xffff;
    case 'int16':
      return (value << 16) >> 16;
    case 'uint32':
      return value >>> 0;
    case 'uint64':
      return value >= 0 && Number.isSafeInteger(value) ? value + 0 : wrapBigint(BigInt(value), dtype);
    case 'float16':
      return f16round(value);
    case 'bfloat16':
      return decodeBfloat16(encodeBfloat16(value));
    default:
      return value;
  }
}

const nonzero: LaneFunction = (a, _, count) => {
  for (let i = 0; i < count; i++) a[i] = +(a[i] !== 0);
};

/** Drops the fraction. What falls outside `[least, limit)` becomes `above`, or `below` as NaN does. */
function truncation(least: number, limit: number, below: number, above = below): LaneFunction {
  return (a, _, count) => {
    for (let i = 0; i < count; i++) {
      const whole = Math.trunc(a[i]);
      a[i] = whole >= limit ? above : whole >= least ? whole : below;
    }
  };
}

/** x86-64 converts to int32 or int64, and gives the least of them for whatever does not fit. */
const throughInt32 = truncation(-TWO_31, TWO_31, -TWO_31);
const throughInt64 = truncation(-TWO_63, TWO_63, -TWO_63);
const toUint64 = truncation(-TWO_63, 2 * TWO_63, TWO_63, 0);

/** ml_dtypes gives 0 for whatever does not fit. */
const fromBfloat16 = new Map(
  Object.values(dtypes)
    .filter(isInteger)
    .map((dtype) => {
      const [least, greatest] = integerRange(dtype);
      return [dtype, truncation(Number(least), Number(greatest + 1n), 0)];
    }),
);

const single = new Float32Array(1);
const singleBits = new Int32Array(single.buffer);

/** Narrows to the odd one of the two nearest float32 values, so that rounding to bfloat16 is the only rounding. */
const towardBfloat16: LaneFunction = (a, _, count) => {
  for (let i = 0; i < count; i++) {
    single[0] = a[i];
    if (single[0] === a[i] || Number.isNaN(a[i])) continue;
    singleBits[0] = (singleBits[0] - +(Math.abs(single[0]) > Math.abs(a[i]))) | 1;
    a[i] = single[0];
  }
};

/** What a cast between real dtypes does before it wraps or rounds. */
export function laneCast(from: DType, to: DType): LaneFunction {
  if (to.kind === 'bool') return nonzero;
  if (to === dtypes.bfloat16) return towardBfloat16;
  if (from.kind !== 'float' || to.kind === 'float') return unchanged;
  if (from === dtypes.bfloat16) return fromBfloat16.get(to)!;
  if (to === dtypes.uint64) return toUint64;
  return to === dtypes.int64 || to === dtypes.uint32 ? throughInt64 : throughInt32;
}

function castBigint(value: bigint, to: DType): number | bigint {
  if (to.kind === 'bool') return +(value !== 0n);
  if (to.kind !== 'float') {
    return to.width === 8 ? wrapBigint(value, to) : fitNumber(Number(BigInt.asIntN(32, value)), to);
  }
  if (to === dtypes.float64) return Number(value);
  // Folding the low bits into one sticky bit makes the double exact, so that it rounds only once.
  const sticky = value & 0xfffn ? (value & ~0xfffn) | 0x800n : value;
  return castReal(Number(sticky), dtypes.float64, to);
}

const lane = new Float64Array(1);

function castReal(value: number | bigint, from: DType, to: DType): number | bigint {
  if (typeof value === 'bigint') return castBigint(value, to);
  lane[0] = value;
  laneCast(from, to)(lane, lane, 1);
  return fitNumber(lane[0], to);
}

/** The C cast that NumPy's `astype` makes on x86-64. */
export function castElement(value: Element, from: DType, to: DType): Element {
  if (from === to) return value;
  const [source, target] = [realPart(from), realPart(to)];
  if (typeof value !== 'object') {
    const re = castReal(value, source, target);
    return to.kind === 'complex' ? { re: re as number, im: 0 } : re;
  }
  if (to.kind === 'bool') return +(value.re !== 0 || value.im !== 0);
  const re = castReal(value.re, source, target);
  return to.kind === 'complex' ? { re: re as number, im: fitNumber(value.im, target) as number } : re;
}
