import { PyError } from '../errors';
import { intToFloat, isNegative } from '../float';
import { intRepr, magnitude } from '../int';
import { checkTextLength } from '../limits';
import type { Int } from '../object';
import { characterOf, characters, substring } from '../text';
import { formatFloat } from './numbers';

/** Python's format mini-language. An absent part is empty. */
export interface Spec {
  readonly fill: string;
  readonly align: string;
  readonly sign: string;
  readonly hidesNegativeZero: boolean;
  readonly alternate: boolean;
  readonly zero: boolean;
  readonly width: number;
  readonly grouping: string;
  readonly precision: number | undefined;
  readonly type: string;
}

const SPEC = /^(?:([^])?([<>=^]))?([-+ ])?(z)?(#)?(0)?(\d*)([,_]?)(?:\.(\d+))?([a-zA-Z%]?)$/u;
const RADIXES: Record<string, number> = { '': 10, d: 10, n: 10, b: 2, o: 8, x: 16, X: 16 };

export function parseSpec(text: string): Spec {
  const match = SPEC.exec(text);
  if (!match) throw new PyError('ValueError', `'${text}' is not a valid format.`);
  const [, fill = '', align = '', sign = '', z, alternate, zero, width, grouping, precision, type] = match;
  return {
    fill,
    align,
    sign,
    hidesNegativeZero: Boolean(z),
    alternate: Boolean(alternate),
    zero: Boolean(zero),
    width: Number(width),
    grouping,
    precision: precision ? Number(precision) : undefined,
    type,
  };
}

function unsuitable(what: string): PyError {
  return new PyError('ValueError', `This format does not suit ${what}.`);
}

/** With the alignment `=`, the padding goes between `prefix` and `text`. */
export function pad(text: string, width: number, align: string, fill = ' ', prefix = ''): string {
  checkTextLength(width);
  const missing = Math.max(0, width - characters(text).length - prefix.length);
  if (align === '=') return prefix + fill.repeat(missing) + text;
  const before = align === '<' ? 0 : align === '^' ? Math.floor(missing / 2) : missing;
  return fill.repeat(before) + prefix + text + fill.repeat(missing - before);
}

export function formatText(text: string, spec: Spec): string {
  const { sign, alternate, grouping, align, type, precision, width, fill, zero } = spec;
  if (sign || alternate || grouping || spec.hidesNegativeZero || align === '=' || !'s'.includes(type)) {
    throw unsuitable('a string');
  }
  return pad(substring(text, 0, precision), width, align || '<', fill || (zero ? '0' : ' '));
}

function grouped(digits: string, separator: string, size: number): string {
  const first = digits.length % size || size;
  return (
    digits.slice(0, first) + digits.slice(first).replace(new RegExp(`.{${size}}`, 'g'), `${separator}$&`)
  );
}

function layOut(
  negative: boolean,
  base: string,
  digits: string,
  rest: string,
  spec: Spec,
  groupSize = 3,
): string {
  const { grouping, width, zero } = spec;
  const prefix = (negative ? '-' : spec.sign.replace('-', '')) + base;
  const [fill, align] = [spec.fill || (zero ? '0' : ' '), spec.align || (zero ? '=' : '>')];
  if (grouping && digits) {
    checkTextLength(width);
    // Leading zeros are grouped too.
    const room = fill === '0' && align === '=' ? width - prefix.length - rest.length : 0;
    digits = grouped(
      digits.padStart(room - Math.floor((room - 1) / (groupSize + 1)), '0'),
      grouping,
      groupSize,
    );
  }
  return pad(digits + rest, width, align, fill, prefix);
}

export function formatReal(x: number, spec: Spec): string {
  if (!'eEfFgGn%'.includes(spec.type)) throw unsuitable('a float');
  const text = formatFloat(x, spec.type, spec.precision, spec.alternate);
  const [digits] = /^\d*/.exec(text)!;
  const negative = isNegative(x) && !(spec.hidesNegativeZero && parseFloat(text) === 0);
  return layOut(negative, '', digits, text.slice(digits.length), spec);
}

export function formatInt(value: Int, spec: Spec, minDigits = 0): string {
  const { type, grouping } = spec;
  if (/[eEfFgG%]/.test(type)) return formatReal(intToFloat(value), spec);
  if (type === 'c') return layOut(false, '', '', characterOf(value), spec);
  const radix = RADIXES[type];
  if (
    !radix ||
    spec.precision !== undefined ||
    spec.hidesNegativeZero ||
    (grouping === ',' && radix !== 10)
  ) {
    throw unsuitable('an integer');
  }
  checkTextLength(minDigits);
  const size = magnitude(BigInt(value));
  const digits = (radix === 10 ? intRepr(size) : size.toString(radix)).padStart(minDigits, '0');
  const base = spec.alternate && radix !== 10 ? `0${type}` : '';
  return layOut(
    value < 0,
    base,
    type === 'X' ? digits.toUpperCase() : digits,
    '',
    spec,
    radix === 10 ? 3 : 4,
  );
}
