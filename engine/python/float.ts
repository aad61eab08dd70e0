import { PyError } from './errors';
import { bitLength, divisionByZero, magnitude, roundedQuotient, toInt } from './int';
import type { Int } from './object';

const bits = new DataView(new ArrayBuffer(8));
/** Beyond this exponent, an exact power costs too much. */
const MAX_EXACT_EXPONENT = 1100;

export function isNegative(x: number): boolean {
  return x < 0 || Object.is(x, -0);
}

export function copySign(x: number, sign: number): number {
  return isNegative(sign) ? -Math.abs(x) : Math.abs(x);
}

export function floatOverflow(): PyError {
  return new PyError('OverflowError', 'This number is too large for a float.');
}

export function intToFloat(value: Int): number {
  const float = Number(value);
  if (!Number.isFinite(float)) throw floatOverflow();
  return float;
}

/** Rounds toward zero. */
export function floatToInt(x: number): Int {
  if (Number.isNaN(x)) throw new PyError('ValueError', 'NaN has no integer value.');
  if (!Number.isFinite(x)) throw new PyError('OverflowError', 'Infinity has no integer value.');
  return Math.abs(x) <= Number.MAX_SAFE_INTEGER ? Math.trunc(x) + 0 : toInt(BigInt(x));
}

/** The exact magnitude of a finite `x`, as numerator and denominator. */
function fraction(x: number): [bigint, bigint] {
  bits.setFloat64(0, Math.abs(x));
  const word = bits.getBigUint64(0);
  const biased = word >> 52n;
  const mantissa = BigInt.asUintN(52, word) | (biased > 0n ? 1n << 52n : 0n);
  const exponent = (biased > 0n ? biased : 1n) - 1075n;
  return exponent >= 0n ? [mantissa << exponent, 1n] : [mantissa, 1n << -exponent];
}

/** The float nearest to `numerator / denominator`. */
export function nearestFloat(numerator: bigint, denominator: bigint): number {
  const [top, bottom] = [magnitude(numerator), magnitude(denominator)];
  const scaled = (exponent: number): [bigint, bigint] =>
    exponent >= 0 ? [top, bottom << BigInt(exponent)] : [top << BigInt(-exponent), bottom];
  const estimate = bitLength(top) - bitLength(bottom);
  const [left, right] = scaled(estimate);
  const lastPlace = Math.max(estimate - (left >= right ? 52 : 53), -1074);
  const result = Number(roundedQuotient(...scaled(lastPlace))) * 2 ** lastPlace;
  return numerator < 0n !== denominator < 0n ? -result : result;
}

/** `|x| * 10 ** places`, rounded exactly, ties to even. */
export function scaleToInteger(x: number, places: number): bigint {
  const [top, bottom] = fraction(x);
  const scale = 10n ** BigInt(Math.abs(places));
  return places >= 0 ? roundedQuotient(top * scale, bottom) : roundedQuotient(top, bottom * scale);
}

export function roundFloat(x: number, places: number): number {
  if (!Number.isFinite(x) || places > 400) return x;
  if (places < -400) return copySign(0, x);
  const rounded = Number(`${scaleToInteger(x, places)}e${-places}`);
  if (!Number.isFinite(rounded)) throw floatOverflow();
  return copySign(rounded, x);
}

export function floatDivmod(a: number, b: number): [quotient: number, rest: number] {
  if (b === 0) throw divisionByZero();
  const truncatedRest = a % b;
  const adjust = truncatedRest !== 0 && truncatedRest < 0 !== b < 0;
  const quotient = (a - truncatedRest) / b - (adjust ? 1 : 0);
  const floor = Math.floor(quotient);
  return [
    quotient === 0 ? copySign(0, a / b) : floor + (quotient - floor > 0.5 ? 1 : 0),
    truncatedRest === 0 ? copySign(0, b) : truncatedRest + (adjust ? b : 0),
  ];
}

/** C's `pow`. JavaScript's is often one bit off, so the common exponents are worked out exactly. */
export function realPower(base: number, exponent: number): number {
  if (base === 1 || (base === -1 && Math.abs(exponent) === Infinity)) return 1;
  if (base === 0 || !Number.isFinite(base)) return base ** exponent;
  if (exponent === 2) return base * base;
  if (exponent === 0.5) return Math.sqrt(base);
  if (!Number.isInteger(exponent) || Math.abs(exponent) > MAX_EXACT_EXPONENT) return base ** exponent;
  const [top, bottom] = fraction(base).map((part) => part ** BigInt(Math.abs(exponent)));
  const result = exponent >= 0 ? nearestFloat(top, bottom) : nearestFloat(bottom, top);
  return base < 0 && exponent % 2 !== 0 ? -result : result;
}
