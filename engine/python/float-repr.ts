import { isNegative } from './float';

export function exponentSuffix(exponent: number): string {
  return `e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

/** The shortest text that reads back as `x`, with no `.0` after a whole number. */
function shortest(x: number): string {
  if (Number.isNaN(x)) return 'nan';
  if (isNegative(x)) return `-${shortest(-x)}`;
  if (x === Infinity) return 'inf';
  if (x === 0 || (x >= 1e-4 && x < 1e16)) return String(x);
  const [digits, exponent] = x.toExponential().split('e');
  return digits + exponentSuffix(Number(exponent));
}

export function floatRepr(x: number): string {
  const text = shortest(x);
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}

export function complexRepr(re: number, im: number): string {
  if (Object.is(re, 0)) return `${shortest(im)}j`;
  return `(${shortest(re)}${isNegative(im) ? '' : '+'}${shortest(im)}j)`;
}
