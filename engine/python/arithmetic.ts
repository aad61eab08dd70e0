import { PyError } from './errors';
import { floatDivmod, floatOverflow, intToFloat, nearestFloat, realPower } from './float';
import * as int from './int';
import type { BinaryOperator, Comparison, Int, UnaryOperator, Value } from './object';
import { PyComplex, PyFloat, type PyNumber } from './scalars';

type Real = Exclude<PyNumber, PyComplex>;

export function withoutBool<T>(value: T | boolean): T | number {
  return typeof value === 'boolean' ? Number(value) : value;
}

export function realValue(value: Real): number {
  return value instanceof PyFloat ? value.value : intToFloat(withoutBool(value));
}

export function complexValue(value: PyNumber): PyComplex {
  return value instanceof PyComplex ? value : new PyComplex(realValue(value), 0);
}

/** `undefined` when these numbers do not have the operator. */
export function arithmetic(operator: BinaryOperator, a: PyNumber, b: PyNumber): Value | undefined {
  if (typeof a !== 'object' && typeof b !== 'object') {
    const result = intArithmetic(operator, withoutBool(a), withoutBool(b));
    const logical = typeof a === 'boolean' && typeof b === 'boolean' && '&|^'.includes(operator);
    return logical ? result === 1 : result;
  }
  if (a instanceof PyComplex || b instanceof PyComplex) {
    return complexArithmetic(operator, complexValue(a), complexValue(b));
  }
  return floatArithmetic(operator, realValue(a), realValue(b));
}

export function intArithmetic(operator: BinaryOperator, a: Int, b: Int): Value | undefined {
  switch (operator) {
    case '+':
      return int.add(a, b);
    case '-':
      return int.subtract(a, b);
    case '*':
      return int.multiply(a, b);
    case '%':
      return int.modulo(a, b);
    case '//':
      return int.floorDivide(a, b);
    case '/':
      return new PyFloat(trueDivide(a, b));
    case '**':
      return b < 0 ? floatPower(intToFloat(a), intToFloat(b)) : int.power(a, b);
    case '&':
      return fitsInt32(a) && fitsInt32(b) ? a & b : int.toInt(BigInt(a) & BigInt(b));
    case '|':
      return fitsInt32(a) && fitsInt32(b) ? a | b : int.toInt(BigInt(a) | BigInt(b));
    case '^':
      return fitsInt32(a) && fitsInt32(b) ? a ^ b : int.toInt(BigInt(a) ^ BigInt(b));
    case '<<':
    case '>>':
      return int.shift(a, b, operator);
    case '@':
      return undefined;
  }
}

function fitsInt32(value: Int): value is number {
  return typeof value === 'number' && (value | 0) === value;
}

function trueDivide(a: Int, b: Int): number {
  if (b === 0) throw int.divisionByZero();
  if (typeof a === 'number' && typeof b === 'number') return a / b;
  const quotient = nearestFloat(BigInt(a), BigInt(b));
  if (!Number.isFinite(quotient)) throw floatOverflow();
  return quotient;
}

function floatArithmetic(operator: BinaryOperator, a: number, b: number): Value | undefined {
  switch (operator) {
    case '+':
      return new PyFloat(a + b);
    case '-':
      return new PyFloat(a - b);
    case '*':
      return new PyFloat(a * b);
    case '/':
      if (b === 0) throw int.divisionByZero();
      return new PyFloat(a / b);
    case '//':
      return new PyFloat(floatDivmod(a, b)[0]);
    case '%':
      return new PyFloat(floatDivmod(a, b)[1]);
    case '**':
      return floatPower(a, b);
    default:
      return undefined;
  }
}

function floatPower(base: number, exponent: number): Value {
  const finite = Number.isFinite(base) && Number.isFinite(exponent);
  if (finite && base === 0 && exponent < 0) throw int.divisionByZero();
  if (finite && base < 0 && !Number.isInteger(exponent)) {
    return complexPower(new PyComplex(base, 0), new PyComplex(exponent, 0));
  }
  const result = realPower(base, exponent);
  if (finite && !Number.isFinite(result)) throw floatOverflow();
  return new PyFloat(result);
}

function complexArithmetic(operator: BinaryOperator, a: PyComplex, b: PyComplex): Value | undefined {
  switch (operator) {
    case '+':
      return new PyComplex(a.re + b.re, a.im + b.im);
    case '-':
      return new PyComplex(a.re - b.re, a.im - b.im);
    case '*':
      return complexProduct(a, b);
    case '/':
      return complexQuotient(a, b);
    case '**':
      return complexPower(a, b);
    default:
      return undefined;
  }
}

function complexProduct(a: PyComplex, b: PyComplex): PyComplex {
  return new PyComplex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

/** Smith's method, which divides through by the larger part to avoid overflow. */
function complexQuotient(a: PyComplex, b: PyComplex): PyComplex {
  if (!b.truth()) throw int.divisionByZero();
  if (Math.abs(b.re) >= Math.abs(b.im)) {
    const ratio = b.im / b.re;
    const scale = b.re + b.im * ratio;
    return new PyComplex((a.re + a.im * ratio) / scale, (a.im - a.re * ratio) / scale);
  }
  const ratio = b.re / b.im;
  const scale = b.re * ratio + b.im;
  return new PyComplex((a.re * ratio + a.im) / scale, (a.im * ratio - a.re) / scale);
}

function complexPower(base: PyComplex, exponent: PyComplex): PyComplex {
  const isSmallInteger = exponent.im === 0 && Number.isInteger(exponent.re) && Math.abs(exponent.re) <= 100;
  const result = isSmallInteger ? powerBySquaring(base, exponent.re) : polarPower(base, exponent);
  if (Math.abs(result.re) === Infinity || Math.abs(result.im) === Infinity) throw floatOverflow();
  return result;
}

function powerBySquaring(base: PyComplex, exponent: number): PyComplex {
  const one = new PyComplex(1, 0);
  let result = one;
  for (let rest = Math.abs(exponent), square = base; rest > 0; rest >>= 1) {
    if (rest & 1) result = complexProduct(result, square);
    square = complexProduct(square, square);
  }
  return exponent > 0 ? result : complexQuotient(one, result);
}

function polarPower(base: PyComplex, exponent: PyComplex): PyComplex {
  if (!base.truth()) {
    if (exponent.im !== 0 || exponent.re < 0) throw int.divisionByZero();
    return new PyComplex(0, 0);
  }
  const radius = hypotenuse([base.re, base.im]);
  const angle = Math.atan2(base.im, base.re);
  const length = realPower(radius, exponent.re) / Math.exp(angle * exponent.im);
  const phase = angle * exponent.re + exponent.im * Math.log(radius);
  return new PyComplex(length * Math.cos(phase), length * Math.sin(phase));
}

/** `Math.hypot` rescales, which costs a bit even for small whole numbers, so it is kept for extreme ones. */
export function hypotenuse(sides: readonly number[]): number {
  const squares = sides.reduce((sum, side) => sum + side * side, 0);
  return squares > 1e-290 && squares < Infinity ? Math.sqrt(squares) : Math.hypot(...sides);
}

export function unaryArithmetic(operator: UnaryOperator, operand: PyNumber): Value | undefined {
  const value = withoutBool(operand);
  if (operator === '+') return value;
  if (int.isInt(value)) {
    if (operator === '~') return int.subtract(-1, value);
    return operator === '-' || value < 0 ? int.negate(value) : value;
  }
  if (operator === '~') return undefined;
  if (value instanceof PyFloat) return new PyFloat(operator === '-' ? -value.value : Math.abs(value.value));
  return operator === '-'
    ? new PyComplex(-value.re, -value.im)
    : new PyFloat(hypotenuse([value.re, value.im]));
}

/** JavaScript compares a bigint with a number exactly, as Python does. */
export function compareReals(operator: Comparison, a: Int, b: Int): boolean {
  switch (operator) {
    case '<':
      return a < b;
    case '<=':
      return a <= b;
    case '>':
      return a > b;
    case '>=':
      return a >= b;
    case '==':
      return a <= b && a >= b;
    case '!=':
      return !(a <= b && a >= b);
  }
}

function realPart(value: PyNumber): Int {
  if (typeof value !== 'object') return withoutBool(value);
  return value instanceof PyFloat ? value.value : value.re;
}

export function compareNumbers(operator: Comparison, a: PyNumber, b: PyNumber): boolean {
  const result = compareReals(operator, realPart(a), realPart(b));
  if (!(a instanceof PyComplex || b instanceof PyComplex)) return result;
  const sameImaginary = (a instanceof PyComplex ? a.im : 0) === (b instanceof PyComplex ? b.im : 0);
  if (operator === '==') return result && sameImaginary;
  if (operator === '!=') return result || !sameImaginary;
  throw new PyError('TypeError', `Complex numbers have no order, so ${operator} cannot compare them.`);
}
