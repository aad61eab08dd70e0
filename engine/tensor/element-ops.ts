import { bigintOps } from './bigint-ops';
import { fitNumber, wrapBigint } from './cast';
import { complexOps } from './complex-ops';
import { type DType, dtypes, realPart } from './dtype';
import type { Element } from './element';
import { laneFunction, mayOverflowLanes } from './lane-ops';

export type ArithmeticOp =
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'divide'
  | 'floorDivide'
  | 'remainder'
  | 'power'
  | 'minimum'
  | 'maximum'
  | 'and'
  | 'or'
  | 'xor'
  | 'shiftLeft'
  | 'shiftRight';

/** These give bools. */
export type ComparisonOp = 'equal' | 'notEqual' | 'less' | 'lessEqual' | 'greater' | 'greaterEqual';

/** `absolute` of a complex gives its real dtype, and the `is` tests give bools. */
export type UnaryOp = 'negative' | 'absolute' | 'invert' | 'sqrt' | 'floor' | 'ceil' | 'isNan' | 'isInfinite';

/** The operations whose operands all share one dtype. */
export type ValueOp = ArithmeticOp | ComparisonOp | UnaryOp;

export type ElementOp = ValueOp | 'cast' | 'where';

/** A unary operation ignores `b`. */
export type ElementFunction = (a: Element, b: Element) => Element;

const PREDICATES: ReadonlySet<ValueOp> = new Set([
  'equal',
  'notEqual',
  'less',
  'lessEqual',
  'greater',
  'greaterEqual',
  'isNan',
  'isInfinite',
]);

export function resultDType(op: ValueOp, dtype: DType): DType {
  if (PREDICATES.has(op)) return dtypes.bool;
  return op === 'absolute' ? realPart(dtype) : dtype;
}

const [left, right] = [new Float64Array(1), new Float64Array(1)];

function realFunction(op: ValueOp, dtype: DType): ElementFunction | undefined {
  const compute = laneFunction(op, dtype);
  if (!compute) return undefined;
  const result = resultDType(op, dtype);
  const inDoubles = (a: number, b: number): number => {
    left[0] = a;
    right[0] = b;
    compute(left, right, 1);
    return left[0];
  };
  if (!mayOverflowLanes(dtype)) return (a, b) => fitNumber(inDoubles(a as number, b as number), result);
  const inBigints = bigintOps[op]!;
  return (a, b = 0) => {
    if (typeof a === 'number' && typeof b === 'number') {
      const value = inDoubles(a, b);
      if (Number.isSafeInteger(value)) return fitNumber(value, result);
    }
    const value = inBigints(BigInt(a as number | bigint), BigInt(b as number | bigint));
    return typeof value === 'boolean' ? +value : wrapBigint(value, dtype);
  };
}

const functions = new Map<DType, Partial<Record<ValueOp, ElementFunction>>>(
  Object.values(dtypes).map((dtype) => [
    dtype,
    dtype.kind === 'complex'
      ? (complexOps(dtype.width === 8 ? Math.fround : Number) as Record<ValueOp, ElementFunction>)
      : {},
  ]),
);

/** Results are wrapped or rounded to `resultDType`. `undefined` where the operation has no meaning for the dtype. */
export function elementFunction(op: ValueOp, dtype: DType): ElementFunction | undefined {
  return (functions.get(dtype)![op] ??= realFunction(op, dtype));
}
