import type { BinaryOperator, Value } from '../../python/object';
import { PyFloat } from '../../python/values';
import { dtypes } from '../../tensor/dtype';
import { NumpyScalar } from './objects';

/** A Python number that leaves the scalar's dtype as it is, or the element of a scalar of the same dtype. */
function plainOperand({ dtype }: NumpyScalar, other: Value): unknown {
  if (typeof other === 'number') return other;
  if (other instanceof NumpyScalar) return other.dtype === dtype ? other.element : undefined;
  return dtype.kind === 'float' && other instanceof PyFloat ? other.value : undefined;
}

/** The arithmetic that loops live on, without promotion or a ufunc. `undefined` for all else. */
export function plainArithmetic(
  self: NumpyScalar,
  operator: BinaryOperator,
  other: Value,
  reflected: boolean,
): NumpyScalar | undefined {
  const { dtype, element: a } = self;
  const given = plainOperand(self, other);
  if (typeof a !== 'number' || typeof given !== 'number') return undefined;
  const isSingle = dtype === dtypes.float32;
  const b = isSingle ? Math.fround(given) : given;
  let result: number;
  if (operator === '+') result = a + b;
  else if (operator === '*') result = a * b;
  else if (operator === '-') result = reflected ? b - a : a - b;
  else return undefined;
  if (dtype === dtypes.float64) return new NumpyScalar(dtype, result);
  if (isSingle) return new NumpyScalar(dtype, Math.fround(result));
  // Adding zero turns -0 into 0.
  return dtype === dtypes.int64 && Number.isSafeInteger(result)
    ? new NumpyScalar(dtype, result + 0)
    : undefined;
}
