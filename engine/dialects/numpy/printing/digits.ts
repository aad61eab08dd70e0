import { isNegative } from '../../../python/float';
import type { DType } from '../../../tensor/dtype';

/** The magnitude `d.ddd × 10^exponent`. `digits` has no trailing zero, unless it is `'0'`. */
export interface Decimal {
  readonly digits: string;
  readonly exponent: number;
}

/** Bounds on how many significant digits to give, from the power of ten of the first. */
export type DigitCount = (exponent: number) => readonly [least: number, most: number];

/** Bits after the binary point, and the power of two of the least normal number, by width in bytes. */
const FORMATS: Record<number, readonly [fractionBits: number, minExponent: number]> = {
  2: [10, -14],
  4: [23, -126],
  8: [52, -1022],
};

const scratch = new DataView(new ArrayBuffer(8));

/** A magnitude `value / scale`, and how far below and above it a decimal still reads back as the same float. */
function roundingInterval(magnitude: number, dtype: DType) {
  const [fractionBits, minExponent] = FORMATS[dtype.width];
  scratch.setFloat64(0, magnitude);
  const binade = Math.max((scratch.getUint16(0) >> 4) - 1023, minExponent);
  const mantissa = BigInt((magnitude / 2 ** binade) * 2 ** fractionBits);
  const startsBinade = mantissa === 1n << BigInt(fractionBits) && binade > minExponent;
  const quarterStep = binade - fractionBits - 2;
  const unit = 1n << BigInt(Math.max(quarterStep, 0));
  return {
    value: 4n * mantissa * unit,
    below: startsBinade ? unit : 2n * unit,
    above: 2n * unit,
    scale: 1n << BigInt(Math.max(-quarterStep, 0)),
    closed: mantissa % 2n === 0n,
  };
}

/** The fewest digits within `count` that identify a finite IEEE float of `dtype`. Ties round to even. */
export function decimalOf(float: number, dtype: DType, count: DigitCount = () => [1, Infinity]): Decimal {
  if (float === 0) return { digits: '0', exponent: 0 };
  const interval = roundingInterval(Math.abs(float), dtype);
  let { value, below, above, scale } = interval;
  // With this many digits no double rounds up to the next power of ten.
  const exponent = Number(float.toExponential(30).split('e')[1]);
  const shift = 10n ** BigInt(Math.abs(exponent));
  if (exponent >= 0) scale *= shift;
  else [value, below, above] = [value * shift, below * shift, above * shift];

  const [least, most] = count(exponent);
  const slack = interval.closed ? 1n : 0n;
  for (let length = 1; ; length++, value *= 10n, below *= 10n, above *= 10n) {
    const rest = value % scale;
    const [floorFits, ceilingFits] = [rest < below + slack, scale - rest < above + slack];
    if (length < most && (length < least || !(floorFits || ceilingFits))) continue;
    const floor = value / scale;
    const ceilingIsNearer = 2n * rest + (floor % 2n) > scale;
    const roundsUp = floorFits === ceilingFits ? ceilingIsNearer : ceilingFits;
    const digits = String(roundsUp ? floor + 1n : floor);
    return { digits: digits.replace(/0+$/, ''), exponent: exponent + digits.length - length };
  }
}

export function positionalParts({ digits, exponent }: Decimal): [whole: string, fraction: string] {
  if (exponent < 0) return ['0', '0'.repeat(-exponent - 1) + digits];
  return [digits.slice(0, exponent + 1).padEnd(exponent + 1, '0'), digits.slice(exponent + 1)];
}

/** `plus` is what stands before a number that is not negative. NaN never is, and `-0` is. */
export function signOf(float: number, plus = ''): string {
  return isNegative(float) ? '-' : plus;
}

export function formatNonFinite(float: number, plus = ''): string {
  return signOf(float, plus) + (Number.isNaN(float) ? 'nan' : 'inf');
}
