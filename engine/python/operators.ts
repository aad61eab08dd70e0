import { arithmetic, compareNumbers, compareReals, unaryArithmetic } from './arithmetic';
import { PyError, Unsupported } from './errors';
import { percentFormat } from './formatting/percent';
import { multiply } from './int';
import { checkItemCount, checkTextLength } from './limits';
import {
  type BinaryOperator,
  type Comparison,
  type Int,
  PyObject,
  PyType,
  type Runtime,
  type UnaryOperator,
  type Value,
} from './object';
import { asIndex, truth } from './protocols';
import { isNumber } from './scalars';
import { PyList, PySequence } from './sequence';
import { andThen, isTask, type Outcome } from './task';
import { compareText } from './text';
import { typeName } from './types';

const MIRRORED = { '==': '==', '!=': '!=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

/** The first attempt's result, unless it is `NotImplemented`. */
function orElse(attempt: Outcome<Value | undefined>, next: () => Outcome<Value>): Outcome<Value> {
  return andThen(attempt, (result) => (result === undefined ? next() : result));
}

function mismatch(operator: string, a: Value, b: Value): PyError {
  return new PyError('TypeError', `${operator} does not work between ${typeName(a)} and ${typeName(b)}.`);
}

export function unary(rt: Runtime, operator: UnaryOperator, value: Value): Outcome<Value> {
  const attempt = isNumber(value)
    ? unaryArithmetic(operator, value)
    : value instanceof PyObject
      ? value.unary?.(rt, operator)
      : undefined;
  return orElse(attempt, () => {
    throw new PyError('TypeError', `${operator} does not work on ${typeName(value)}.`);
  });
}

/** With `inPlace`, the operator of `a += b`. */
export function binary(
  rt: Runtime,
  operator: BinaryOperator,
  a: Value,
  b: Value,
  inPlace = false,
): Outcome<Value> {
  if (inPlace && typeof a === 'object' && a?.inPlace) return updateInPlace(rt, operator, a, b);
  let attempt: Outcome<Value | undefined>;
  if (typeof a === 'object' && a?.binary) {
    attempt = a.binary(rt, operator, b, false);
  } else if (isNumber(a) && isNumber(b)) {
    attempt = arithmetic(operator, a, b);
  } else if (typeof a === 'string' && operator === '%') {
    return percentFormat(rt, a, b);
  }
  if (attempt !== undefined && !isTask(attempt)) return attempt;
  return reflect(rt, attempt, operator, a, b, inPlace);
}

function updateInPlace(rt: Runtime, operator: BinaryOperator, a: PyObject, b: Value): Outcome<Value> {
  return orElse(a.inPlace?.(rt, operator, b), () => binary(rt, operator, a, b));
}

/** As in CPython, the right operand is asked before a sequence joins or repeats itself. */
function reflect(
  rt: Runtime,
  attempt: Outcome<Value | undefined>,
  operator: BinaryOperator,
  a: Value,
  b: Value,
  inPlace: boolean,
): Outcome<Value> {
  return orElse(attempt, () =>
    orElse(b instanceof PyObject ? b.binary?.(rt, operator, a, true) : undefined, () =>
      orElse(sequenceOperation(rt, operator, a, b, inPlace), () => {
        if (operator === '|' && (a instanceof PyType || b instanceof PyType))
          throw new Unsupported('unions of types');
        throw mismatch(inPlace ? `${operator}=` : operator, a, b);
      }),
    ),
  );
}

function isSequence(value: Value): value is string | PySequence {
  return typeof value === 'string' || value instanceof PySequence;
}

function sequenceOperation(
  rt: Runtime,
  operator: BinaryOperator,
  a: Value,
  b: Value,
  inPlace: boolean,
): Outcome<Value | undefined> {
  const updated = inPlace && a instanceof PyList ? a : undefined;
  if (operator === '+') return updated ? andThen(updated.extend(rt, b), () => updated) : concatenate(a, b);
  const [sequence, times] = isSequence(a) ? [a, b] : [b, a];
  if (operator !== '*' || !isSequence(sequence)) return undefined;
  return andThen(asIndex(rt, times), (count) => {
    if (count === undefined) return undefined;
    if (typeof sequence === 'string') return repeatText(sequence, count);
    const items = repeatItems(sequence.items, count);
    updated?.replace(rt, items);
    return updated ?? sequence.withItems(items);
  });
}

function concatenate(a: Value, b: Value): Value | undefined {
  if (typeof a === 'string' && typeof b === 'string') {
    checkTextLength(a.length + b.length);
    return a + b;
  }
  if (!(a instanceof PySequence && b instanceof PySequence && a.type === b.type)) return undefined;
  checkItemCount(a.length() + b.length());
  return a.withItems(a.items.concat(b.items));
}

function repeatedLength(length: number, count: Int): Int {
  if (count >= 2n ** 63n || count < -(2n ** 63n)) {
    throw new PyError('OverflowError', 'The number of repeats exceeds 64 bits.');
  }
  return count > 0 ? multiply(length, count) : 0;
}

function repeatText(text: string, count: Int): string {
  const length = repeatedLength(text.length, count);
  checkTextLength(length);
  return length === 0 ? '' : text.repeat(Number(count));
}

function repeatItems(items: Value[], count: Int): Value[] {
  const length = repeatedLength(items.length, count);
  checkItemCount(length);
  const repeated = new Array<Value>(Number(length));
  for (let i = 0; i < repeated.length; i++) repeated[i] = items[i % items.length];
  return repeated;
}

export function compare(rt: Runtime, operator: Comparison, a: Value, b: Value): Outcome<Value> {
  if (isNumber(a) && isNumber(b)) return compareNumbers(operator, a, b);
  if (typeof a === 'string' && typeof b === 'string') return compareReals(operator, compareText(a, b), 0);
  return orElse(a instanceof PyObject ? a.compare?.(rt, operator, b) : undefined, () =>
    orElse(b instanceof PyObject ? b.compare?.(rt, MIRRORED[operator], a) : undefined, () => {
      if (operator === '==' || operator === '!=') return (a === b) === (operator === '==');
      throw mismatch(operator, a, b);
    }),
  );
}

export function holds(rt: Runtime, operator: Comparison, a: Value, b: Value): Outcome<boolean> {
  const result = compare(rt, operator, a, b);
  return typeof result === 'boolean' ? result : andThen(result, (value) => truth(rt, value));
}

/** How containers compare their items: an object always equals itself. */
export function equal(rt: Runtime, a: Value, b: Value): Outcome<boolean> {
  return a === b || holds(rt, '==', a, b);
}
