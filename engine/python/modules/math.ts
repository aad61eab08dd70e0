import { hypotenuse, realValue, withoutBool } from '../arithmetic';
import { PyError } from '../errors';
import { copySign, floatOverflow, floatToInt, realPower } from '../float';
import { bitLength, isInt, magnitude, modulo, multiply, toInt } from '../int';
import { checkIntBits } from '../limits';
import { PyModule } from '../module';
import { native, type NativeFunction } from '../native';
import type { Int, Runtime, Value } from '../object';
import { binary } from '../operators';
import { collect, requireIndex, requireNumber } from '../protocols';
import { REAL_ATTRIBUTES } from '../real-names';
import { PyComplex, PyFloat } from '../scalars';
import type { PyTuple } from '../sequence';
import { settle, type Task } from '../task';

function* realNumber(rt: Runtime, value: Value): Task<Int | PyFloat> {
  const number = yield* settle(requireNumber(rt, value));
  if (number instanceof PyComplex)
    throw new PyError('TypeError', 'A real number is needed here, not a complex one.');
  return withoutBool(number);
}

function* floats(rt: Runtime, values: readonly Value[]): Task<number[]> {
  const result: number[] = [];
  for (const value of values) result.push(realValue(yield* realNumber(rt, value)));
  return result;
}

function outsideDomain(name: string, inputs: readonly Int[]): PyError {
  return new PyError('ValueError', `math.${name} is not defined for ${inputs.join(', ')}.`);
}

/** `overflows` says whether an infinite result is too large, or is a pole. */
function floatFunction(
  name: string,
  signature: string,
  compute: (...inputs: number[]) => number,
  overflows: (...inputs: number[]) => boolean = () => false,
): NativeFunction {
  return native(name, `${signature}, /`, function* (rt, args) {
    const inputs = yield* floats(rt, args);
    const result = compute(...inputs);
    if (Number.isNaN(result) && !inputs.some(Number.isNaN)) throw outsideDomain(name, inputs);
    if (Math.abs(result) === Infinity && inputs.every(Number.isFinite)) {
      throw overflows(...inputs) ? floatOverflow() : outsideDomain(name, inputs);
    }
    return new PyFloat(result);
  });
}

function test(name: string, holds: (x: number) => boolean): NativeFunction {
  return native(name, 'x, /', function* (rt, args) {
    return holds((yield* floats(rt, args))[0]);
  });
}

function rounding(name: 'floor' | 'ceil' | 'trunc'): NativeFunction {
  return native(name, 'x, /', function* (rt, [x]) {
    const number = yield* realNumber(rt, x);
    return isInt(number) ? number : floatToInt(Math[name](number.value));
  });
}

function* natural(rt: Runtime, name: string, value: Value): Task<bigint> {
  const n = BigInt(yield* settle(requireIndex(rt, value)));
  if (n < 0n) throw outsideDomain(name, [n]);
  return n;
}

/** The product of the integers above `low`, up to `high`. Halving keeps the factors of a size. */
function product(low: bigint, high: bigint): bigint {
  checkIntBits(Number(high - low) * bitLength(high));
  if (high - low <= 1n) return high > low ? high : 1n;
  const middle = (low + high) / 2n;
  return product(low, middle) * product(middle, high);
}

function gcd(a: Int, b: Int): Int {
  while (b !== 0) [a, b] = [b, modulo(a, b)];
  return toInt(magnitude(BigInt(a)));
}

function lcm(a: Int, b: Int): Int {
  return a === 0 || b === 0 ? 0 : toInt(magnitude(BigInt(multiply(a, b))) / BigInt(gcd(a, b)));
}

function folding(name: string, start: Int, combine: (a: Int, b: Int) => Int): NativeFunction {
  return native(name, '*integers', function* (rt, [integers]) {
    let result = start;
    for (const item of (integers as PyTuple).items)
      result = combine(result, yield* settle(requireIndex(rt, item)));
    return result;
  });
}

const BOUNDED = ['sqrt', 'cbrt', 'log2', 'log10', 'log1p', 'sin', 'cos', 'tan', 'tanh'] as const;
const INVERSES = ['asin', 'acos', 'atan', 'asinh', 'acosh', 'atanh'] as const;
const GROWING = ['exp', 'expm1', 'sinh', 'cosh'] as const;

const functions = [
  ...[...BOUNDED, ...INVERSES].map((name) => floatFunction(name, 'x', Math[name])),
  ...GROWING.map((name) => floatFunction(name, 'x', Math[name], () => true)),
  floatFunction('log', 'x, base?', (x, base) => {
    if (base === 1) throw new PyError('ZeroDivisionError', 'A logarithm cannot have the base 1.');
    return base === undefined ? Math.log(x) : Math.log(x) / (base > 0 ? Math.log(base) : NaN);
  }),
  floatFunction('pow', 'x, y', realPower, (x) => x !== 0),
  floatFunction('atan2', 'y, x', Math.atan2),
  floatFunction('fabs', 'x', Math.abs),
  floatFunction('fmod', 'x, y', (x, y) => x % y),
  floatFunction('copysign', 'x, y', copySign),
  floatFunction('degrees', 'x', (x) => x * (180 / Math.PI)),
  floatFunction('radians', 'x', (x) => x * (Math.PI / 180)),
  test('isnan', Number.isNaN),
  test('isfinite', Number.isFinite),
  test('isinf', (x) => Math.abs(x) === Infinity),
  ...(['floor', 'ceil', 'trunc'] as const).map(rounding),
  folding('gcd', 0, gcd),
  folding('lcm', 1, lcm),
  native('hypot', '*sides', function* (rt, [sides]) {
    return new PyFloat(hypotenuse(yield* floats(rt, (sides as PyTuple).items)));
  }),
  native('isclose', 'a, b, *, rel_tol?, abs_tol?', function* (rt, [x, y, rel = new PyFloat(1e-9), abs = 0]) {
    const [a, b, relative, absolute] = yield* floats(rt, [x, y, rel, abs]);
    if (relative < 0 || absolute < 0) throw new PyError('ValueError', 'A tolerance cannot be negative.');
    const tolerance = Math.max(relative * Math.max(Math.abs(a), Math.abs(b)), absolute);
    return a === b || (Number.isFinite(a) && Number.isFinite(b) && Math.abs(a - b) <= tolerance);
  }),
  native('prod', 'iterable, /, *, start?', function* (rt, [iterable, start = 1]) {
    for (const item of yield* collect(rt, iterable)) {
      if (rt.shouldPause()) yield rt.pause();
      start = yield* settle(binary(rt, '*', start, item));
    }
    return start;
  }),
  native('factorial', 'n, /', function* (rt, [n]) {
    return toInt(product(0n, yield* natural(rt, 'factorial', n)));
  }),
  native('comb', 'n, k, /', function* (rt, args) {
    const [n, k] = [yield* natural(rt, 'comb', args[0]), yield* natural(rt, 'comb', args[1])];
    const fewer = k < n - k ? k : n - k;
    return k > n ? 0 : toInt(product(n - fewer, n) / product(0n, fewer));
  }),
  native('isqrt', 'n, /', function* (rt, [value]) {
    const n = yield* natural(rt, 'isqrt', value);
    let root = 1n << BigInt(Math.ceil(bitLength(n) / 2));
    while (root * root > n) root = (root + n / root) / 2n;
    return toInt(root);
  }),
];

const constants = { pi: Math.PI, e: Math.E, tau: 2 * Math.PI, inf: Infinity, nan: NaN };

export const mathModule = new PyModule(
  'math',
  Object.fromEntries([
    ...functions.map((member) => [member.name, member]),
    ...Object.entries(constants).map(([name, value]) => [name, new PyFloat(value)]),
  ]),
  REAL_ATTRIBUTES.math,
);
