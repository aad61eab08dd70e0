import { scaleToInteger } from '../float';
import { exponentSuffix, floatRepr } from '../float-repr';
import { checkTextLength } from '../limits';

/** A double has no more digits than this, so the rest are zeros. */
const MAX_EXACT_DIGITS = 1100;

function digitsOf(x: number, places: number): string {
  checkTextLength(places);
  const exact = Math.min(places, MAX_EXACT_DIGITS);
  return scaleToInteger(x, exact) + '0'.repeat(places - exact);
}

function withPoint(digits: string, places: number, keepPoint: boolean): string {
  if (places === 0) return keepPoint ? `${digits}.` : digits;
  const padded = digits.padStart(places + 1, '0');
  return `${padded.slice(0, -places)}.${padded.slice(-places)}`;
}

/** `count` significant digits, and the power of ten of the first. */
function significant(x: number, count: number): [digits: string, exponent: number] {
  if (x === 0) return ['0'.repeat(count), 0];
  // The shortest form may have rounded up to the next power of ten, so start below it.
  for (let exponent = Number(x.toExponential().split('e')[1]) - 1; ; exponent++) {
    const digits = digitsOf(x, count - 1 - exponent);
    if (digits.length === count) return [digits, exponent];
  }
}

function general(x: number, count: number, alternate: boolean, likeRepr: boolean): string {
  const [digits, exponent] = significant(x, count);
  const isFixed = exponent >= -4 && exponent < count - (likeRepr ? 1 : 0);
  const full = withPoint(digits, count - 1 - (isFixed ? exponent : 0), alternate);
  const text = alternate || !full.includes('.') ? full : full.replace(/\.?0*$/, '');
  if (!isFixed) return text + exponentSuffix(exponent);
  return likeRepr && !text.includes('.') ? `${text}.0` : text;
}

/** The magnitude of `x`, in one of the presentation types `eEfFgG%`, or in none. */
export function formatFloat(x: number, type: string, precision?: number, alternate = false): string {
  if (type === '%') return `${formatFloat(x * 100, 'f', precision, alternate)}%`;
  if (/[EFG]/.test(type)) return formatFloat(x, type.toLowerCase(), precision, alternate).toUpperCase();
  if (!Number.isFinite(x) || (type === '' && precision === undefined)) {
    return floatRepr(Math.abs(x)).replace(/^(\d)e/, alternate ? '$1.e' : '$&');
  }
  const places = precision ?? 6;
  if (type === 'f') return withPoint(digitsOf(x, places), places, alternate);
  if (type !== 'e') return general(x, Math.max(places, 1), alternate, type === '');
  const [digits, exponent] = significant(x, places + 1);
  return withPoint(digits, places, alternate) + exponentSuffix(exponent);
}
