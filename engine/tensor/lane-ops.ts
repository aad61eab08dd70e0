import { type DType, isInteger } from './dtype';
import type { ValueOp } from './element-ops';

/**
 * Replaces `a[i]` with `op(a[i], b[i])` for the first `count` lanes. Scalars use one lane and kernels use many.
 * Each operation has a loop of its own, since a shared loop would make a call and box a number per element.
 *
 * Results are not yet wrapped or rounded to the dtype. For 64-bit integers the inputs must be safe integers,
 * and a result counts only if it is one too.
 */
export type LaneFunction = (a: Float64Array, b: Float64Array, count: number) => void;

type LaneTable = Partial<Record<ValueOp, LaneFunction>>;

const TWO_32 = 2 ** 32;
const POWERS_OF_TWO = Float64Array.from({ length: 64 }, (_, exponent) => Number(1n << BigInt(exponent)));

/** Whether some values of the dtype are beyond what a lane holds exactly. */
export function mayOverflowLanes(dtype: DType): boolean {
  return dtype.width === 8 && isInteger(dtype);
}

export const unchanged: LaneFunction = () => {};

const comparisons = {
  equal(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = +(a[i] === b[i]);
  },
  notEqual(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = +(a[i] !== b[i]);
  },
  less(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = +(a[i] < b[i]);
  },
  lessEqual(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = +(a[i] <= b[i]);
  },
  greater(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = +(a[i] > b[i]);
  },
  greaterEqual(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = +(a[i] >= b[i]);
  },
} satisfies LaneTable;

const anyReal = {
  ...comparisons,
  minimum(a, b, count) {
    for (let i = 0; i < count; i++) if (!(a[i] < b[i] || Number.isNaN(a[i]))) a[i] = b[i];
  },
  maximum(a, b, count) {
    for (let i = 0; i < count; i++) if (!(a[i] > b[i] || Number.isNaN(a[i]))) a[i] = b[i];
  },
  absolute(a, _, count) {
    for (let i = 0; i < count; i++) a[i] = Math.abs(a[i]);
  },
  floor(a, _, count) {
    for (let i = 0; i < count; i++) a[i] = Math.floor(a[i]);
  },
  ceil(a, _, count) {
    for (let i = 0; i < count; i++) a[i] = Math.ceil(a[i]);
  },
  isNan(a, _, count) {
    for (let i = 0; i < count; i++) a[i] = +Number.isNaN(a[i]);
  },
  isInfinite(a, _, count) {
    for (let i = 0; i < count; i++) a[i] = +(Math.abs(a[i]) === Infinity);
  },
} satisfies LaneTable;

const anyNumber = {
  ...anyReal,
  add(a, b, count) {
    for (let i = 0; i < count; i++) a[i] += b[i];
  },
  subtract(a, b, count) {
    for (let i = 0; i < count; i++) a[i] -= b[i];
  },
  multiply(a, b, count) {
    for (let i = 0; i < count; i++) a[i] *= b[i];
  },
  negative(a, _, count) {
    for (let i = 0; i < count; i++) a[i] = -a[i];
  },
} satisfies LaneTable;

function highWord(value: number): number {
  return Math.floor(value / TWO_32);
}

function integerPower(base: number, exponent: number, modulo32: boolean): number {
  let power = 1;
  for (; exponent > 0; exponent = Math.floor(exponent / 2)) {
    if (exponent & 1) power = modulo32 ? Math.imul(power, base) : power * base;
    base = modulo32 ? Math.imul(base, base) : base * base;
  }
  return power;
}

const integers = {
  ...anyNumber,
  // A quotient of safe integers never rounds up to the next whole number, so these two are exact.
  floorDivide(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = b[i] === 0 ? 0 : Math.floor(a[i] / b[i]);
  },
  remainder(a, b, count) {
    for (let i = 0; i < count; i++) {
      const rest = b[i] === 0 ? 0 : a[i] - Math.trunc(a[i] / b[i]) * b[i];
      a[i] = rest * b[i] < 0 ? rest + b[i] : rest;
    }
  },
  power(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = integerPower(a[i], b[i], false);
  },
  and(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = (highWord(a[i]) & highWord(b[i])) * TWO_32 + ((a[i] & b[i]) >>> 0);
  },
  or(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = (highWord(a[i]) | highWord(b[i])) * TWO_32 + ((a[i] | b[i]) >>> 0);
  },
  xor(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = (highWord(a[i]) ^ highWord(b[i])) * TWO_32 + ((a[i] ^ b[i]) >>> 0);
  },
  invert(a, _, count) {
    for (let i = 0; i < count; i++) a[i] = -1 - a[i];
  },
  // A negative distance counts as a huge one.
  shiftLeft(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = b[i] >= 0 && b[i] < 64 ? a[i] * POWERS_OF_TWO[b[i]] : 0;
  },
  shiftRight(a, b, count) {
    for (let i = 0; i < count; i++)
      a[i] = Math.floor(a[i] / POWERS_OF_TWO[b[i] >= 0 && b[i] < 64 ? b[i] : 63]);
  },
} satisfies LaneTable;

const narrowIntegers: LaneTable = {
  ...integers,
  multiply(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = Math.imul(a[i], b[i]);
  },
  power(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = integerPower(a[i], b[i], true);
  },
};

const or: LaneFunction = (a, b, count) => {
  for (let i = 0; i < count; i++) a[i] |= b[i];
};

const bools: LaneTable = {
  ...anyReal,
  add: or,
  or,
  multiply: anyNumber.multiply,
  and: anyNumber.multiply,
  xor: comparisons.notEqual,
  invert(a, _, count) {
    for (let i = 0; i < count; i++) a[i] = 1 - a[i];
  },
};

/** The rounding that follows every step of single-precision arithmetic. */
export function roundIf(single: boolean, value: number): number {
  return single ? Math.fround(value) : value;
}

function floorQuotient(a: number, b: number, single: boolean): number {
  if (b === 0) return a / b;
  const rest = a % b;
  let quotient = roundIf(single, roundIf(single, a - rest) / b);
  if (rest !== 0 && rest < 0 !== b < 0) quotient = roundIf(single, quotient - 1);
  if (quotient === 0) return 0 * (a / b);
  const floor = Math.floor(quotient);
  return quotient - floor > 0.5 ? floor + 1 : floor;
}

function floatRemainder(a: number, b: number): number {
  const rest = a % b;
  if (rest === 0) return b < 0 ? -0 : 0;
  return rest < 0 !== b < 0 ? rest + b : rest;
}

function floatPower(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  // JavaScript gives NaN where C gives 1.
  return base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent;
}

const doubles: LaneTable = {
  ...anyNumber,
  divide(a, b, count) {
    for (let i = 0; i < count; i++) a[i] /= b[i];
  },
  floorDivide(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = floorQuotient(a[i], b[i], false);
  },
  remainder(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = floatRemainder(a[i], b[i]);
  },
  power(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = floatPower(a[i], b[i]);
  },
  sqrt(a, _, count) {
    for (let i = 0; i < count; i++) a[i] = Math.sqrt(a[i]);
  },
};

/** One operation in double precision, rounded afterwards, equals that operation in a narrower float. */
const singles: LaneTable = {
  ...doubles,
  floorDivide(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = Math.fround(floorQuotient(a[i], b[i], true));
  },
  power(a, b, count) {
    for (let i = 0; i < count; i++) a[i] = Math.fround(floatPower(a[i], b[i]));
  },
};

/** Between zeros of opposite sign, float16 keeps the first and the other floats keep the second. */
const halves: LaneTable = {
  ...singles,
  minimum(a, b, count) {
    for (let i = 0; i < count; i++) if (!(a[i] <= b[i] || Number.isNaN(a[i]))) a[i] = b[i];
  },
  maximum(a, b, count) {
    for (let i = 0; i < count; i++) if (!(a[i] >= b[i] || Number.isNaN(a[i]))) a[i] = b[i];
  },
};

function tableOf({ name, kind, width }: DType): LaneTable {
  if (kind === 'complex') return {};
  if (kind === 'bool') return bools;
  if (kind !== 'float') return width === 8 ? integers : narrowIntegers;
  if (name === 'float16') return halves;
  return width === 8 ? doubles : singles;
}

/** `undefined` for complex numbers, and where the operation has no meaning for the dtype. */
export function laneFunction(op: ValueOp, dtype: DType): LaneFunction | undefined {
  return tableOf(dtype)[op];
}
