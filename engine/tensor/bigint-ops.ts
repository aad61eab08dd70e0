import type { ValueOp } from './element-ops';

function remainder(a: bigint, b: bigint): bigint {
  return b === 0n ? 0n : ((a % b) + b) % b;
}

function power(base: bigint, exponent: bigint): bigint {
  let result = 1n;
  for (; exponent > 0n; exponent >>= 1n) {
    if (exponent & 1n) result = BigInt.asUintN(64, result * base);
    base = BigInt.asUintN(64, base * base);
  }
  return result;
}

function shiftDistance(distance: bigint): bigint {
  return distance < 0n || distance > 64n ? 64n : distance;
}

/** For the 64-bit integers that a double cannot hold. Results are right modulo 2^64. */
export const bigintOps: Partial<Record<ValueOp, (a: bigint, b: bigint) => bigint | boolean>> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  floorDivide: (a, b) => (b === 0n ? 0n : (a - remainder(a, b)) / b),
  remainder,
  power,
  minimum: (a, b) => (a < b ? a : b),
  maximum: (a, b) => (a > b ? a : b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shiftLeft: (a, b) => a << shiftDistance(b),
  shiftRight: (a, b) => a >> shiftDistance(b),
  equal: (a, b) => a === b,
  notEqual: (a, b) => a !== b,
  less: (a, b) => a < b,
  lessEqual: (a, b) => a <= b,
  greater: (a, b) => a > b,
  greaterEqual: (a, b) => a >= b,
  negative: (a) => -a,
  absolute: (a) => (a < 0n ? -a : a),
  invert: (a) => ~a,
  floor: (a) => a,
  ceil: (a) => a,
  isNan: () => false,
  isInfinite: () => false,
};
