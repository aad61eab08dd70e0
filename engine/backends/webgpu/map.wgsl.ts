// Every integer is widened to a pair of words, low then high, so one program serves all integer dtypes.
// A float becomes the integer that sorts as it does. Settings: is signed, is bool, gives bool, a float's infinity.
import type { ElementOp } from '../../tensor/element-ops';
import type { Program } from './frame.wgsl';

const PAIRS = /* wgsl */ `
const ZERO = vec2u(0u, 0u);
const ONE = vec2u(1u, 0u);

fn isSigned() -> bool { return setting(0u) != 0u; }
fn isBool() -> bool { return setting(1u) != 0u; }
fn truth(condition: bool) -> vec2u { return vec2u(u32(condition), 0u); }
fn isZero(a: vec2u) -> bool { return all(a == ZERO); }
fn isNegative(a: vec2u) -> bool { return isSigned() && i32(a.y) < 0; }
fn isBelow(a: vec2u, b: vec2u) -> bool { return a.y < b.y || (a.y == b.y && a.x < b.x); }

fn isLess(a: vec2u, b: vec2u) -> bool {
  let bias = vec2u(0u, select(0u, 0x80000000u, isSigned()));
  return isBelow(a ^ bias, b ^ bias);
}

fn add(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}

fn negate(a: vec2u) -> vec2u { return add(~a, ONE); }
fn magnitude(a: vec2u) -> vec2u { return select(a, negate(a), isNegative(a)); }

fn multiply(a: vec2u, b: vec2u) -> vec2u {
  let low = vec2u(a.x, b.x) & vec2u(0xffffu);
  let high = vec2u(a.x, b.x) >> vec2u(16u);
  let first = low.x * high.y + ((low.x * low.y) >> 16u);
  let second = high.x * low.y + (first & 0xffffu);
  let carried = high.x * high.y + (first >> 16u) + (second >> 16u);
  return vec2u(a.x * b.x, carried + a.x * b.y + a.y * b.x);
}

// A negative distance counts as a huge one.
fn shiftLeft(a: vec2u, by: vec2u) -> vec2u {
  if (by.y != 0u || by.x >= 64u) { return ZERO; }
  if (by.x >= 32u) { return vec2u(0u, a.x << (by.x - 32u)); }
  if (by.x == 0u) { return a; }
  return vec2u(a.x << by.x, (a.y << by.x) | (a.x >> (32u - by.x)));
}

fn shiftInZeros(a: vec2u, by: vec2u) -> vec2u {
  if (by.y != 0u || by.x >= 64u) { return ZERO; }
  if (by.x >= 32u) { return vec2u(a.y >> (by.x - 32u), 0u); }
  if (by.x == 0u) { return a; }
  return vec2u((a.x >> by.x) | (a.y << (32u - by.x)), a.y >> by.x);
}

fn shiftRight(a: vec2u, by: vec2u) -> vec2u {
  let fill = select(ZERO, ~ZERO, isNegative(a));
  return shiftInZeros(a ^ fill, by) ^ fill;
}

// The quotient, then the remainder.
fn divideMagnitudes(a: vec2u, b: vec2u) -> vec4u {
  if ((a.y | b.y) == 0u) { return vec4u(a.x / b.x, 0u, a.x % b.x, 0u); }
  var quotient = a;
  var rest = ZERO;
  for (var bit = 0u; bit < 64u; bit++) {
    rest = add(rest, rest) | vec2u(quotient.y >> 31u, 0u);
    quotient = add(quotient, quotient);
    if (!isBelow(rest, b)) {
      rest = add(rest, negate(b));
      quotient |= ONE;
    }
  }
  return vec4u(quotient, rest);
}

fn floorDivide(a: vec2u, b: vec2u) -> vec4u {
  if (isZero(b)) { return vec4u(0u); }
  let parts = divideMagnitudes(magnitude(a), magnitude(b));
  let rest = select(parts.zw, negate(parts.zw), isNegative(a));
  if (isNegative(a) == isNegative(b)) { return vec4u(parts.xy, rest); }
  if (isZero(rest)) { return vec4u(negate(parts.xy), rest); }
  return vec4u(~parts.xy, add(rest, b));
}

fn power(a: vec2u, b: vec2u) -> vec2u {
  var result = ONE;
  var square = a;
  for (var exponent = select(b, ZERO, isNegative(b)); !isZero(exponent); exponent = shiftInZeros(exponent, ONE)) {
    if ((exponent.x & 1u) != 0u) { result = multiply(result, square); }
    square = multiply(square, square);
  }
  return result;
}

fn signBit() -> vec2u {
  return shiftLeft(ONE, vec2u(8u * parameters.widths.x - 1u, 0u));
}`;

const INTEGERS = /* wgsl */ `${PAIRS}
fn decode(bits: vec2u) -> vec2u {
  if (isBool()) { return truth(bits.x != 0u); }
  if (isSigned()) { return add(bits ^ signBit(), negate(signBit())); }
  return bits;
}

fn isOrdered(a: vec2u, b: vec2u) -> bool { return true; }`;

const FLOATS = /* wgsl */ `${PAIRS}
fn decode(bits: vec2u) -> vec2u {
  return select(negate(bits ^ signBit()), bits, isZero(bits & signBit()));
}

fn infinity() -> vec2u { return vec2u(setting(3u), setting(4u)); }
fn isNumber(a: vec2u) -> bool { return !isBelow(infinity(), magnitude(a)); }
fn isOrdered(a: vec2u, b: vec2u) -> bool { return isNumber(a) && isNumber(b); }`;

/** Expressions see `a` and `b`, decoded, and `bits`, the first operand as stored. */
type Expressions = Partial<Record<ElementOp, string>>;

const comparisons: Expressions = {
  equal: 'truth(isOrdered(a, b) && all(a == b))',
  notEqual: 'truth(!isOrdered(a, b) || any(a != b))',
  less: 'truth(isOrdered(a, b) && isLess(a, b))',
  lessEqual: 'truth(isOrdered(a, b) && !isLess(b, a))',
  greater: 'truth(isOrdered(a, b) && isLess(b, a))',
  greaterEqual: 'truth(isOrdered(a, b) && !isLess(a, b))',
  cast: 'a',
};

function programsOf(declarations: string, expressions: Expressions): Partial<Record<ElementOp, Program>> {
  const visit = (expression: string): string => /* wgsl */ `
    let bits = load0(at.inputs.x).xy;
    let a = decode(bits);
    let b = decode(load1(at.inputs.y).xy);
    let result = ${expression};
    store(at.output, vec4u(select(result, truth(!isZero(result)), setting(2u) != 0u), ZERO));`;
  return Object.fromEntries(
    Object.entries(expressions).map(([op, expression]) => [op, { declarations, visit: visit(expression) }]),
  );
}

/** Bools too: a result that is not zero is true. */
export const integerPrograms = programsOf(INTEGERS, {
  ...comparisons,
  add: 'add(a, b)',
  subtract: 'add(a, negate(b))',
  multiply: 'multiply(a, b)',
  floorDivide: 'floorDivide(a, b).xy',
  remainder: 'floorDivide(a, b).zw',
  power: 'power(a, b)',
  minimum: 'select(b, a, isLess(a, b))',
  maximum: 'select(a, b, isLess(a, b))',
  and: 'a & b',
  or: 'a | b',
  xor: 'a ^ b',
  shiftLeft: 'shiftLeft(a, b)',
  shiftRight: 'shiftRight(a, b)',
  negative: 'negate(a)',
  absolute: 'magnitude(a)',
  invert: 'select(~a, a ^ ONE, isBool())',
});

/** WGSL may flush subnormals, fuse operations and assume that there is no NaN, so floats get no arithmetic. */
export const floatPrograms = programsOf(FLOATS, {
  ...comparisons,
  negative: 'bits ^ signBit()',
  absolute: 'bits & ~signBit()',
  isNan: 'truth(!isNumber(a))',
  isInfinite: 'truth(all(magnitude(a) == infinity()))',
});

export const where: Program = {
  visit: 'store(at.output, select(load2(at.inputs.z), load1(at.inputs.y), load0(at.inputs.x).x != 0u));',
};
