import type { Complex } from './element';
import type { ValueOp } from './element-ops';

type ComplexTable = Partial<Record<ValueOp, (a: Complex, b: Complex) => Complex | number>>;

const ONE: Complex = { re: 1, im: 0 };
/** NumPy multiplies out whole exponents below this, which keeps small powers exact. */
const MULTIPLIED_EXPONENTS = 100;

function hasNan({ re, im }: Complex): boolean {
  return Number.isNaN(re) || Number.isNaN(im);
}

function equal(a: Complex, b: Complex): boolean {
  return a.re === b.re && a.im === b.im;
}

/** By the real part, then the imaginary. A NaN anywhere makes it false. */
function less(a: Complex, b: Complex): boolean {
  return !hasNan(a) && !hasNan(b) && (a.re < b.re || (a.re === b.re && a.im < b.im));
}

function lessEqual(a: Complex, b: Complex): boolean {
  return less(a, b) || equal(a, b);
}

function withSignOf(magnitude: number, sign: number): number {
  return sign < 0 || Object.is(sign, -0) ? -magnitude : magnitude;
}

function isInfinite({ re, im }: Complex): boolean {
  return Math.abs(re) === Infinity || Math.abs(im) === Infinity;
}

/** For an infinite number, only which way it points. Otherwise the number, with 0 for NaN. */
function directionOf(z: Complex): Complex {
  const part = (value: number): number => withSignOf(+(Math.abs(value) === Infinity), value);
  return isInfinite(z) ? { re: part(z.re), im: part(z.im) } : { re: z.re || 0, im: z.im || 0 };
}

function exponential({ re, im }: Complex): Complex {
  const length = Math.exp(re);
  if (im === 0) return { re: length, im };
  if (Math.abs(re) === Infinity && !Number.isFinite(im))
    return { re: length, im: re < 0 ? withSignOf(0, im) : NaN };
  return { re: length * Math.cos(im), im: length * Math.sin(im) };
}

/** `round` follows every step, as it does in hardware of the parts' precision. */
export function complexOps(round: (value: number) => number): ComplexTable {
  const rounded = (re: number, im: number): Complex => ({ re: round(re), im: round(im) });

  function multiply(a: Complex, b: Complex): Complex {
    return rounded(round(a.re * b.re) - round(a.im * b.im), round(a.re * b.im) + round(a.im * b.re));
  }

  /** Smith's method, which divides through by the divisor's larger part. */
  function divide(a: Complex, b: Complex): Complex {
    if (b.re === 0 && b.im === 0) return { re: a.re / 0, im: a.im / 0 };
    const mostlyReal = Math.abs(b.re) >= Math.abs(b.im);
    const [larger, smaller] = mostlyReal ? [b.re, b.im] : [b.im, b.re];
    const ratio = round(smaller / larger);
    const scale = round(1 / round(larger + round(smaller * ratio)));
    const { re, im } = mostlyReal
      ? rounded(a.re + round(a.im * ratio), a.im - round(a.re * ratio))
      : rounded(round(a.re * ratio) + a.im, round(a.im * ratio) - a.re);
    return rounded(re * scale, im * scale);
  }

  function wholePower(base: Complex, exponent: number): Complex {
    if (exponent === 1) return base;
    if (exponent === 2) return multiply(base, base);
    if (exponent === 3) return multiply(base, multiply(base, base));
    let result = ONE;
    for (let rest = Math.abs(exponent); rest > 0; rest >>= 1) {
      if (rest & 1) result = multiply(result, base);
      base = multiply(base, base);
    }
    return exponent < 0 ? divide(ONE, result) : result;
  }

  function power(a: Complex, b: Complex): Complex {
    if (b.re === 0 && b.im === 0) return ONE;
    if (a.re === 0 && a.im === 0) return b.re > 0 ? { re: 0, im: 0 } : { re: NaN, im: NaN };
    if (b.im === 0 && Number.isInteger(b.re) && Math.abs(b.re) < MULTIPLIED_EXPONENTS)
      return wholePower(a, b.re);
    const logarithm = rounded(Math.log(Math.hypot(a.re, a.im)), Math.atan2(a.im, a.re));
    let product = multiply(b, logarithm);
    if (Number.isNaN(product.re) && Number.isNaN(product.im) && (isInfinite(b) || isInfinite(logarithm))) {
      // In C, a product with an infinite factor is infinite even if the other part is NaN.
      const { re, im } = multiply(directionOf(b), directionOf(logarithm));
      product = { re: Infinity * re, im: Infinity * im };
    }
    const { re, im } = exponential(product);
    return rounded(re, im);
  }

  /** The root whose real part is not negative. */
  function sqrt({ re, im }: Complex): Complex {
    if (Math.abs(im) === Infinity) return { re: Infinity, im };
    if (re === 0 && im === 0) return { re: 0, im };
    // Scaling by an even power of two keeps the sum below from overflowing or losing digits.
    const scale = Math.max(Math.abs(re), Math.abs(im)) > 1 ? 2 : 2 ** -30;
    const [x, y] = [re / scale ** 2, im / scale ** 2];
    const larger = round(scale * Math.sqrt(round(Math.abs(x) + round(Math.hypot(x, y))) / 2));
    const smaller = re === 0 ? larger : round(Math.abs(im) / (2 * larger));
    return re < 0 ? { re: smaller, im: withSignOf(larger, im) } : { re: larger, im: withSignOf(smaller, im) };
  }

  return {
    add: (a, b) => rounded(a.re + b.re, a.im + b.im),
    subtract: (a, b) => rounded(a.re - b.re, a.im - b.im),
    multiply,
    divide,
    power,
    minimum: (a, b) => (hasNan(a) || lessEqual(a, b) ? a : b),
    maximum: (a, b) => (hasNan(a) || lessEqual(b, a) ? a : b),
    equal: (a, b) => +equal(a, b),
    notEqual: (a, b) => +!equal(a, b),
    less: (a, b) => +less(a, b),
    lessEqual: (a, b) => +lessEqual(a, b),
    greater: (a, b) => +less(b, a),
    greaterEqual: (a, b) => +lessEqual(b, a),
    negative: ({ re, im }) => ({ re: -re, im: -im }),
    absolute: ({ re, im }) => round(Math.hypot(re, im)),
    sqrt,
    isNan: (a) => +hasNan(a),
    isInfinite: (a) => +isInfinite(a),
  };
}
