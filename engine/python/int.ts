import { PyError } from './errors';
import { checkIntBits, MAX_INT_DIGITS } from './limits';
import type { Int } from './object';

const MAX_SAFE = Number.MAX_SAFE_INTEGER;

export function toInt(big: bigint): Int {
  return big >= -MAX_SAFE && big <= MAX_SAFE ? Number(big) : big;
}

export function isInt(value: unknown): value is Int {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function magnitude(big: bigint): bigint {
  return big < 0n ? -big : big;
}

export function bitLength(value: Int): number {
  const hex = magnitude(BigInt(value)).toString(16);
  return (hex.length - 1) * 4 + 32 - Math.clz32(parseInt(hex[0], 16));
}

export function add(a: Int, b: Int): Int {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a + b) <= MAX_SAFE) return a + b;
  return toInt(BigInt(a) + BigInt(b));
}

export function negate(a: Int): Int {
  return a === 0 ? 0 : -a;
}

export function subtract(a: Int, b: Int): Int {
  return add(a, negate(b));
}

export function multiply(a: Int, b: Int): Int {
  if (typeof a === 'number' && typeof b === 'number') {
    // Adding zero turns -0 into 0.
    if (Math.abs(a * b) <= MAX_SAFE) return a * b + 0;
  } else {
    checkIntBits(bitLength(a) + bitLength(b));
  }
  return toInt(BigInt(a) * BigInt(b));
}

export function divisionByZero(): PyError {
  return new PyError('ZeroDivisionError', 'Cannot divide by zero.');
}

export function modulo(a: Int, b: Int): Int {
  if (b === 0) throw divisionByZero();
  if (typeof a === 'number' && typeof b === 'number') {
    const rest = a % b;
    return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest + 0;
  }
  const rest = BigInt(a) % BigInt(b);
  return toInt(rest !== 0n && rest < 0n !== b < 0 ? rest + BigInt(b) : rest);
}

export function floorDivide(a: Int, b: Int): Int {
  if (b === 0) throw divisionByZero();
  if (typeof a === 'number' && typeof b === 'number') return Math.floor(a / b) + 0;
  return toInt((BigInt(a) - BigInt(modulo(a, b))) / BigInt(b));
}

/** `exponent` is not negative. */
export function power(base: Int, exponent: Int): Int {
  if (exponent === 0) return 1;
  if (base === 0 || base === 1) return base;
  if (base === -1) return modulo(exponent, 2) === 0 ? 1 : -1;
  checkIntBits((typeof base === 'number' ? Math.log2(Math.abs(base)) : bitLength(base)) * Number(exponent));
  return toInt(BigInt(base) ** BigInt(exponent));
}

export function shift(value: Int, count: Int, direction: '<<' | '>>'): Int {
  if (count < 0) throw new PyError('ValueError', `Cannot shift by a negative count (${count}).`);
  if (direction === '>>') return toInt(BigInt(value) >> BigInt(count));
  if (value === 0) return 0;
  checkIntBits(bitLength(value) + Number(count));
  return toInt(BigInt(value) << BigInt(count));
}

/** `numerator / denominator` to the nearest integer, ties to even. Neither is negative. */
export function roundedQuotient(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  const twiceRest = (numerator % denominator) * 2n;
  const up = twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n);
  return up ? quotient + 1n : quotient;
}

export function tooManyDigits(): PyError {
  return new PyError('ValueError', `Python converts at most ${MAX_INT_DIGITS} digits between int and text.`);
}

export function intRepr(value: Int): string {
  if (typeof value === 'number') return String(value);
  if (bitLength(value) > MAX_INT_DIGITS * 4) throw tooManyDigits();
  const digits = magnitude(value).toString();
  if (digits.length > MAX_INT_DIGITS) throw tooManyDigits();
  return value < 0n ? `-${digits}` : digits;
}
