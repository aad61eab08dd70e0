import { cast, elementwise, reduce, updateInPlace, where } from '../../ops/elementwise';
import { assign } from '../../ops/movement';
import { PyError } from '../../python/errors';
import type { Int, Runtime, Value } from '../../python/object';
import type { Outcome, Task } from '../../python/task';
import { PyComplex, PyFloat } from '../../python/values';
import { castElement } from '../../tensor/cast';
import { type DType, dtypes, isInteger } from '../../tensor/dtype';
import type { Element } from '../../tensor/element';
import {
  type ArithmeticOp,
  type ComparisonOp,
  type ElementFunction,
  elementFunction,
  resultDType,
  type UnaryOp,
} from '../../tensor/element-ops';
import { type AxisOrder, isDense } from '../../tensor/layout';
import { broadcastShapes, broadcastsTo, formatShape, sameShape, type Shape, upTo } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import { executorOf } from '../dialect';
import { asArray, asTensor } from './conversion';
import { fitsInteger, isSequence, packNumber } from './elements';
import { copyOrder, isFortran, iterationOrder } from './memory-order';
import { arrayOrScalar, NdArray, NumpyScalar, scalarOf } from './objects';
import { castsWithinKind, inexactFor, type OperandType, promote, promotePair } from './promotion';

export type UfuncOp = ArithmeticOp | ComparisonOp | UnaryOp;

const comparisons = new Set<UfuncOp>(['equal', 'notEqual', 'less', 'lessEqual', 'greater', 'greaterEqual']);
/** Bools go through these as int8. */
const integerOnly = new Set<UfuncOp>(['floorDivide', 'remainder', 'power', 'shiftLeft', 'shiftRight']);

function scalarType(value: Value): OperandType | undefined {
  if (value instanceof NumpyScalar) return value.dtype;
  if (typeof value === 'number' || typeof value === 'bigint') return 'int';
  if (value instanceof PyFloat) return 'float';
  if (typeof value === 'boolean') return dtypes.bool;
  return value instanceof PyComplex ? 'complex' : undefined;
}

export function isOperand(value: Value): boolean {
  return scalarType(value) !== undefined || value instanceof NdArray || isSequence(value);
}

/** Leaves Python numbers as they are, since they have no dtype yet, and makes arrays of the rest. */
export function* asOperands(rt: Runtime, values: readonly Value[]): Task<Value[]> {
  const operands = [];
  for (const value of values) operands.push(scalarType(value) ? value : yield* asArray(rt, value));
  return operands;
}

export function operandType(operand: Value): OperandType {
  return scalarType(operand) ?? (operand as NdArray).dtype;
}

/** The dtype in which an operation is computed. */
function loopDType(op: UfuncOp, common: DType): DType {
  let dtype = common;
  if (common.kind === 'bool' || isInteger(common)) {
    if (op === 'divide') dtype = dtypes.float64;
    else if (op === 'sqrt') dtype = inexactFor(common);
    else if (common.kind === 'bool' && integerOnly.has(op)) dtype = dtypes.int8;
  }
  if (elementFunction(op, dtype)) return dtype;
  const advice = dtype.kind === 'bool' ? ' On masks, use ~, &, | and ^.' : '';
  const name = op.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  throw new PyError('TypeError', `'${name}' is not defined for ${dtype.name}.${advice}`);
}

function negativePower(): PyError {
  return new PyError(
    'ValueError',
    'An integer cannot be raised to a negative integer power. Make one of them a float.',
  );
}

function scalarElement(value: Value, dtype: DType): Element {
  if (!(value instanceof NumpyScalar)) return packNumber(value, dtype)!;
  return value.dtype === dtype ? value.element : castElement(value.element, value.dtype, dtype);
}

function isIntegerType(type: OperandType): boolean {
  return typeof type === 'string' ? type === 'int' : isInteger(type);
}

interface ScalarLoop {
  readonly dtype: DType;
  readonly result: DType;
  readonly compute: ElementFunction;
}

const scalarLoops = new Map(Object.values(dtypes).map((dtype) => [dtype, new Map<UfuncOp, ScalarLoop>()]));

function scalarLoop(op: UfuncOp, common: DType): ScalarLoop {
  const loops = scalarLoops.get(common)!;
  const known = loops.get(op);
  if (known) return known;
  const dtype = loopDType(op, common);
  const loop = { dtype, result: resultDType(op, dtype), compute: elementFunction(op, dtype)! };
  loops.set(op, loop);
  return loop;
}

/** Two numbers give a scalar without touching storage. Anything else goes through the kernels. */
export function applyBinary(
  rt: Runtime,
  op: ArithmeticOp | ComparisonOp,
  a: Value,
  b: Value,
): Outcome<Value> {
  const aType = scalarType(a);
  const bType = scalarType(b);
  if (!aType || !bType) return applyUfunc(rt, op, [a, b]);
  const { dtype, result, compute } = scalarLoop(op, promotePair(aType, bType));
  if (result === dtypes.bool && isIntegerType(aType) && isIntegerType(bType)) {
    const left = (a instanceof NumpyScalar ? a.element : a) as Int;
    const right = (b instanceof NumpyScalar ? b.element : b) as Int;
    return scalarOf(
      result,
      scalarLoop(op, dtypes.float64).compute(left < right ? -1 : Number(left > right), 0),
    );
  }
  const left = scalarElement(a, dtype);
  const right = scalarElement(b, dtype);
  if (op === 'power' && dtype.kind === 'int' && (right as Int) < 0) throw negativePower();
  return scalarOf(result, compute(left, right));
}

export function applyUnary(rt: Runtime, op: UnaryOp, value: Value): Outcome<Value> {
  if (!(value instanceof NumpyScalar)) return applyUfunc(rt, op, [value]);
  const { dtype, result, compute } = scalarLoop(op, value.dtype);
  return scalarOf(result, compute(scalarElement(value, dtype), 0));
}

export function commonShape(shapes: readonly Shape[]): Shape {
  const shape = broadcastShapes(shapes);
  if (shape) return shape;
  throw new PyError(
    'ValueError',
    `Shapes ${shapes.map(formatShape).join(' and ')} do not broadcast: aligned at the right, lengths must match or be 1.`,
  );
}

/** The memory order of an elementwise result. */
export function resultOrder(operands: readonly Value[]): AxisOrder {
  const arrays = operands.filter((operand) => operand instanceof NdArray);
  const shape = commonShape(arrays.map((array) => array.shape));
  return arrays.length === 0
    ? []
    : iterationOrder(arrays.map(({ tensor }) => tensor.broadcastTo(shape).layout));
}

/** Where no operand needs a cast or a broadcast, NumPy takes a shortcut that orders axes of length 1 otherwise. */
function shortcutOrder(operands: readonly Value[], dtype: DType): AxisOrder | undefined {
  const arrays = operands
    .filter((operand) => operand instanceof NdArray)
    .filter(({ shape }) => shape.length > 0);
  if (arrays.length === 0) return undefined;
  const [{ tensor: first }] = arrays;
  const alike = ({ tensor: { layout }, dtype: own }: NdArray): boolean =>
    own === dtype &&
    sameShape(layout.shape, first.shape) &&
    isDense(layout) === isDense(first.layout) &&
    isFortran(layout) === isFortran(first.layout);
  const contiguous = isDense(first.layout) || isFortran(first.layout);
  return contiguous && arrays.every(alike) ? copyOrder('A', first.layout) : undefined;
}

function* compareAs(
  rt: Runtime,
  op: ComparisonOp,
  order: AxisOrder,
  dtype: DType,
  values: Value[],
): Task<Tensor> {
  return yield* elementwise(executorOf(rt), op, yield* asTensors(rt, values, dtype), order);
}

/** Integers compare exactly, even where no dtype holds both sides. `undefined` where the usual rule does that. */
function* compareIntegers(
  rt: Runtime,
  op: ComparisonOp,
  operands: Value[],
  order: AxisOrder,
): Task<Tensor | undefined> {
  const executor = executorOf(rt);
  const types = operands.map(operandType);
  if (!types.every(isIntegerType)) return undefined;
  const common = promote(types);
  const weak = types.indexOf('int');
  if (weak >= 0) {
    const value = operands[weak] as Int;
    if (fitsInteger(value, common)) return undefined;
    return yield* compareAs(
      rt,
      op,
      order,
      dtypes.float32,
      operands.with(weak, new PyFloat(value < 0 ? -Infinity : Infinity)),
    );
  }
  if (isInteger(common)) return undefined;
  const signed = operands[types.findIndex((type) => type !== dtypes.uint64)];
  const negative = yield* elementwise(executor, 'less', yield* asTensors(rt, [signed, 0], dtypes.int64));
  const results = [
    yield* compareAs(rt, op, order, common, operands),
    yield* compareAs(rt, op, order, dtypes.uint64, operands),
  ];
  return yield* where(executor, [negative, ...results], order);
}

export function* asTensors(rt: Runtime, values: readonly Value[], dtype: DType): Task<Tensor[]> {
  const tensors = [];
  for (const value of values) tensors.push(yield* asTensor(rt, value, dtype));
  return tensors;
}

function* checkExponent(rt: Runtime, exponent: Tensor): Task<void> {
  const [least] = yield* (yield* reduce(executorOf(rt), 'min', exponent, upTo(exponent.rank))).elements();
  if ((least as Int) < 0) throw negativePower();
}

/** With `out`, it works in place, as `out += value` does. */
export function* applyUfunc(rt: Runtime, op: UfuncOp, values: readonly Value[], out?: NdArray): Task<Value> {
  const executor = executorOf(rt);
  const operands = yield* asOperands(rt, values);
  const dtype = loopDType(op, promote(operands.map(operandType)));

  if (comparisons.has(op)) {
    const exact = yield* compareIntegers(rt, op as ComparisonOp, operands, resultOrder(operands));
    if (exact) return yield* arrayOrScalar(NdArray.owning(exact));
  }
  const inputs = yield* asTensors(rt, operands, dtype);
  if (out) checkOutput(out, resultDType(op, dtype), inputs);
  const order = shortcutOrder(operands, dtype) ?? resultOrder(operands);
  if (op === 'power' && dtype.kind === 'int' && inputs.every(({ size }) => size > 0))
    yield* checkExponent(rt, inputs[1]);

  if (!out) return yield* arrayOrScalar(NdArray.owning(yield* elementwise(executor, op, inputs, order)));
  if (inputs[0] === out.tensor) yield* updateInPlace(executor, op as ArithmeticOp, out.tensor, inputs[1]);
  else
    yield* assign(
      executor,
      out.tensor,
      yield* cast(executor, yield* elementwise(executor, op, inputs), out.dtype),
    );
  return out;
}

function checkOutput(out: NdArray, result: DType, inputs: readonly Tensor[]): void {
  if (!castsWithinKind(result, out.dtype)) {
    throw new PyError(
      'UFuncTypeError',
      `The result is ${result.name}, which an in-place operator will not store as ${out.dtype.name}.`,
      undefined,
      ['TypeError'],
    );
  }
  const shape = commonShape(inputs.map((input) => input.shape));
  if (broadcastsTo(shape, out.shape)) return;
  throw new PyError(
    'ValueError',
    `The result has shape ${formatShape(shape)}, so it cannot be stored in place in shape ${formatShape(out.shape)}.`,
  );
}
