import { full, scalarTensor } from '../../ops/creation';
import { PyError, Unsupported } from '../../python/errors';
import type { BinaryOperator, Comparison, Runtime, UnaryOperator, Value } from '../../python/object';
import { binary } from '../../python/protocols';
import { type Outcome, settle, type Task } from '../../python/task';
import { PyComplex, PyList, PyTuple, typeName } from '../../python/values';
import { dtypes } from '../../tensor/dtype';
import type { ArithmeticOp, ComparisonOp } from '../../tensor/element-ops';
import { executorOf } from '../dialect';
import { asArray, asTensor } from './conversion';
import { copyArray } from './copying';
import { arrayOrScalar, NdArray, NumpyScalar, type NumpyValue } from './objects';
import { applyBinary, applyUfunc, applyUnary, isOperand } from './ufunc';

// Python's operators on arrays and scalars, as ufuncs.

const arithmetic: Record<Exclude<BinaryOperator, '@'>, ArithmeticOp> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '//': 'floorDivide',
  '%': 'remainder',
  '**': 'power',
  '&': 'and',
  '|': 'or',
  '^': 'xor',
  '<<': 'shiftLeft',
  '>>': 'shiftRight',
};

const comparisons: Record<Comparison, ComparisonOp> = {
  '==': 'equal',
  '!=': 'notEqual',
  '<': 'less',
  '<=': 'lessEqual',
  '>': 'greater',
  '>=': 'greaterEqual',
};

function arithmeticOp(operator: BinaryOperator): ArithmeticOp {
  if (operator === '@') throw new Unsupported('the matrix product @');
  return arithmetic[operator];
}

function isRepeatable(value: Value): boolean {
  return value instanceof PyList || value instanceof PyTuple;
}

export function binaryOperator(
  rt: Runtime,
  operator: BinaryOperator,
  a: Value,
  b: Value,
): Outcome<Value | undefined> {
  if (!isOperand(a) || !isOperand(b)) return undefined;
  // A float64 is a Python float too, so Python's complex numbers deal with it themselves.
  if (a instanceof PyComplex && b instanceof NumpyScalar && b.dtype === dtypes.float64) {
    return binary(rt, operator, a, b.toNumber());
  }
  // `[0] * np.int64(3)` repeats the list.
  if (
    operator === '*' &&
    (a instanceof NumpyScalar ? isRepeatable(b) : b instanceof NumpyScalar && isRepeatable(a))
  ) {
    return undefined;
  }
  // NumPy turns `** 2` into a square, which gives bools the narrowest integers.
  if (operator === '**' && b === 2 && a instanceof NdArray && a.dtype.kind === 'bool') b = true;
  return applyBinary(rt, arithmeticOp(operator), a, b);
}

export function inPlaceOperator(
  rt: Runtime,
  operator: BinaryOperator,
  array: NdArray,
  other: Value,
): Task<Value> {
  array.requireWriteable();
  if (isOperand(other)) return applyUfunc(rt, arithmeticOp(operator), [array, other], array);
  throw new PyError('TypeError', `'${operator}=' is not defined between an array and a ${typeName(other)}.`);
}

export function compareOperator(
  rt: Runtime,
  operator: Comparison,
  self: NumpyValue,
  other: Value,
): Outcome<Value | undefined> {
  if (isOperand(other)) return applyBinary(rt, comparisons[operator], self, other);
  return operator === '==' || operator === '!=' ? compareUnlike(rt, self, operator === '!=') : undefined;
}

/** No number equals None or a string. */
function* compareUnlike(rt: Runtime, self: NumpyValue, answer: boolean): Task<Value> {
  const executor = executorOf(rt);
  const answers = yield* full(executor, scalarTensor(executor, dtypes.bool, Number(answer)), self.shape);
  return yield* arrayOrScalar(NdArray.owning(answers));
}

export function* positive(rt: Runtime, value: Value): Task<Value> {
  const array = yield* asArray(rt, value);
  if (array.dtype.kind === 'bool') throw new PyError('TypeError', "Unary '+' is not defined for bool.");
  return yield* arrayOrScalar(yield* copyArray(rt, array, 'K'));
}

export function unaryOperator(rt: Runtime, operator: UnaryOperator, self: NumpyValue): Outcome<Value> {
  if (operator === '+') return positive(rt, self);
  return applyUnary(rt, ({ '-': 'negative', '~': 'invert', abs: 'absolute' } as const)[operator], self);
}

export function* containsValue(rt: Runtime, array: NdArray, item: Value): Task<boolean> {
  const matches = yield* settle(compareOperator(rt, '==', array, item));
  return (yield* executorOf(rt).count(yield* asTensor(rt, matches!))) > 0;
}
