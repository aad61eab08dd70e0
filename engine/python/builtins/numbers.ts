import { complexValue, realValue, withoutBool } from '../arithmetic';
import { PyError, Unsupported } from '../errors';
import { floatToInt, roundFloat } from '../float';
import { formatInt, parseSpec } from '../formatting/spec';
import { bitLength, isInt, magnitude, modulo, roundedQuotient, toInt, tooManyDigits } from '../int';
import { MAX_INT_DIGITS } from '../limits';
import { method, native, type NativeFunction } from '../native';
import type { Int, PyType, Runtime, TypeOptions, Value } from '../object';
import { binary, unary } from '../operators';
import { call, getAttribute, requireIndex, requireNumber, truth } from '../protocols';
import { REAL_ATTRIBUTES } from '../real-names';
import { isNumber, PyComplex, PyFloat } from '../scalars';
import { PyTuple } from '../sequence';
import { andThen, type Outcome, settle, type Task } from '../task';
import { textRepr } from '../text';
import { boolType, complexType, floatType, intType, typeName, typeOf } from '../types';

const DIGITS = String.raw`\d(?:_?\d)*`;
const UNSIGNED = String.raw`(?:(?:${DIGITS}\.?(?:${DIGITS})?|\.${DIGITS})(?:e[+-]?${DIGITS})?|inf(?:inity)?|nan)`;
const FLOAT = new RegExp(`^[+-]?${UNSIGNED}$`, 'i');
const COMPLEX = new RegExp(`^(?:([+-]?${UNSIGNED})(?=[+-]|$))?(?:([+-]?)(${UNSIGNED})?(j))?$`, 'i');
const PREFIXES: Record<string, number> = { '0b': 2, '0o': 8, '0x': 16 };

function notA(kind: string, text: string): PyError {
  return new PyError('ValueError', `${textRepr(text)} is not ${kind}.`);
}

function parseInteger(text: string, base: number): Int {
  const [, sign, unsigned] = /^([+-]?)([^]*)$/.exec(text.trim().toLowerCase())!;
  const prefixed: number | undefined = PREFIXES[unsigned.slice(0, 2)];
  const radix = base || (prefixed ?? 10);
  const body = prefixed === radix ? unsigned.slice(2).replace(/^_/, '') : unsigned;
  const digits = Array.from(body.replaceAll('_', ''), (digit) => parseInt(digit, radix));
  const isAmbiguous = base === 0 && /^0[\d_]*[1-9]/.test(unsigned);
  if (!/^[\da-z](?:_?[\da-z])*$/.test(body) || digits.some(Number.isNaN) || isAmbiguous) {
    throw notA(radix === 10 ? 'an integer' : `an integer in base ${radix}`, text);
  }
  if (digits.length > MAX_INT_DIGITS) throw tooManyDigits();
  const value = digits.reduce((sum, digit) => sum * BigInt(radix) + BigInt(digit), 0n);
  return toInt(sign === '-' ? -value : value);
}

function parseReal(text: string): number {
  if (!FLOAT.test(text.trim())) throw notA('a number', text);
  return Number(text.replaceAll('_', '').replace(/inf(inity)?/i, 'Infinity'));
}

function parseComplex(text: string): PyComplex {
  const [whole, real = '0', sign, imaginary = '1', j] =
    COMPLEX.exec(text.trim().replace(/^\((.*)\)$/, '$1')) ?? [];
  if (!whole) throw notA('a complex number', text);
  return new PyComplex(parseReal(real), j ? parseReal(sign + imaginary) : 0);
}

function realNumber(rt: Runtime, value: Value): Outcome<Int | PyFloat> {
  return andThen(requireNumber(rt, value), (number) => {
    if (!(number instanceof PyComplex)) return withoutBool(number);
    // A library's complex scalar drops its imaginary part, with a warning.
    if (number !== value && typeOf(value).options.construct) return new PyFloat(number.re);
    throw new PyError('TypeError', 'A complex number has no single real value. Take .real or abs().');
  });
}

function* integerInBase(rt: Runtime, text: Value, base: Value): Task<Int> {
  const radix = Number(yield* settle(requireIndex(rt, base)));
  if (radix !== 0 && (radix < 2 || radix > 36))
    throw new PyError('ValueError', 'The base must be 2 to 36, or 0.');
  if (typeof text !== 'string') throw new PyError('TypeError', 'int() takes a base only with a string.');
  return parseInteger(text, radix);
}

function defineNumber<Self extends Value>(
  type: PyType,
  parts: (self: Self) => [real: Value, imaginary: Value],
  options: TypeOptions,
): void {
  type.define(options);
  type.define({
    properties: { real: (_rt, self: Self) => parts(self)[0], imag: (_rt, self: Self) => parts(self)[1] },
  });
}

boolType.define({ construct: native('bool', 'x?, /', (rt, [x = false]) => truth(rt, x)) });

defineNumber(intType, (self: Int | boolean) => [withoutBool(self), 0], {
  realNames: REAL_ATTRIBUTES.int,
  construct: native('int', 'x?, /, base?', (rt, [x = 0, base]) => {
    if (base !== undefined) return integerInBase(rt, x, base);
    if (typeof x === 'string') return parseInteger(x, 10);
    return andThen(realNumber(rt, x), (number) => (isInt(number) ? number : floatToInt(number.value)));
  }),
  methods: [method('bit_length', '', (_rt, self: Int | boolean) => bitLength(withoutBool(self)))],
});

defineNumber(floatType, (self: PyFloat) => [self, new PyFloat(0)], {
  realNames: REAL_ATTRIBUTES.float,
  construct: native('float', 'x?, /', (rt, [x = 0]) => {
    if (typeof x === 'string') return new PyFloat(parseReal(x));
    return andThen(realNumber(rt, x), (number) => new PyFloat(realValue(number)));
  }),
  methods: [
    method('is_integer', '', (rt, self) =>
      andThen(realNumber(rt, self), (x) => Number.isInteger(realValue(x))),
    ),
  ],
});

defineNumber(complexType, ({ re, im }: PyComplex) => [new PyFloat(re), new PyFloat(im)], {
  realNames: REAL_ATTRIBUTES.complex,
  construct: native('complex', 'real?, imag?', function* (rt, [real = 0, imaginary]) {
    if (typeof real === 'string' && imaginary === undefined) return parseComplex(real);
    const a = yield* settle(requireNumber(rt, real));
    if (imaginary === undefined) return complexValue(a);
    const b = yield* settle(requireNumber(rt, imaginary));
    if (a instanceof PyComplex || b instanceof PyComplex) throw new Unsupported('complex() of complex parts');
    return new PyComplex(realValue(a), realValue(b));
  }),
  methods: [
    method('conjugate', '', (rt, self) =>
      andThen(requireNumber(rt, self), (z) => new PyComplex(complexValue(z).re, -complexValue(z).im)),
    ),
  ],
});

function roundInt(value: Int, places: Int): Int {
  if (places >= 0) return value;
  if (-places > bitLength(value)) return 0;
  const unit = 10n ** BigInt(-places);
  return toInt(roundedQuotient(magnitude(BigInt(value)), unit) * (value < 0 ? -unit : unit));
}

function* round(rt: Runtime, x: Value, digits: Value): Task<Value> {
  const places = digits === null ? undefined : yield* settle(requireIndex(rt, digits));
  const number = isNumber(x) || typeOf(x).options.construct ? yield* settle(requireNumber(rt, x)) : undefined;
  if (number === undefined || number instanceof PyComplex) {
    throw new PyError('TypeError', `round() does not work on ${typeName(x)}.`);
  }
  if (places === undefined) {
    return number instanceof PyFloat ? floatToInt(roundFloat(number.value, 0)) : withoutBool(number);
  }
  if (!isNumber(x))
    return yield* settle(andThen(getAttribute(rt, x, 'round'), (own) => call(rt, own, [places])));
  return number instanceof PyFloat
    ? new PyFloat(roundFloat(number.value, Number(places)))
    : roundInt(withoutBool(number), places);
}

function* modularPower(rt: Runtime, operands: Value[]): Task<Int> {
  if (!operands.every((operand) => isInt(withoutBool(operand)))) {
    throw new PyError('TypeError', 'pow() with a modulus takes only integers.');
  }
  const [base, exponent, modulus] = operands.map((operand) => BigInt(operand as Int));
  if (modulus === 0n) throw new PyError('ValueError', 'The modulus of pow() cannot be 0.');
  if (exponent < 0n) throw new Unsupported('modular inverses');
  let result = 1n;
  for (let square = base, rest = exponent; rest > 0n; rest >>= 1n, square = square ** 2n % modulus) {
    if (rt.shouldPause()) yield rt.pause();
    if (rest & 1n) result = (result * square) % modulus;
  }
  return modulo(toInt(result), toInt(modulus));
}

function inBase(name: string, type: string): NativeFunction {
  return native(name, 'x, /', (rt, [x]) =>
    andThen(requireIndex(rt, x), (n) => formatInt(n, parseSpec(`#${type}`))),
  );
}

export const numberFunctions = [
  native('abs', 'x, /', (rt, [x]) => unary(rt, 'abs', x)),
  native('round', 'number, ndigits?', (rt, [x, digits = null]) => round(rt, x, digits)),
  native('pow', 'base, exp, mod?', (rt, [base, exponent, modulus = null]) =>
    modulus === null ? binary(rt, '**', base, exponent) : modularPower(rt, [base, exponent, modulus]),
  ),
  native('divmod', 'a, b, /', function* (rt, [a, b]) {
    return new PyTuple([yield* settle(binary(rt, '//', a, b)), yield* settle(binary(rt, '%', a, b))]);
  }),
  inBase('bin', 'b'),
  inBase('oct', 'o'),
  inBase('hex', 'x'),
];
