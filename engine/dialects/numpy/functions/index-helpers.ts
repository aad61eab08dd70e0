import { cast, nonzero, where } from '../../../ops/elementwise';
import { reverseAxes, unstack } from '../../../ops/movement';
import { PyError } from '../../../python/errors';
import { native } from '../../../python/native';
import { PyObject, PyType, type Runtime, type Value } from '../../../python/object';
import type { Task } from '../../../python/task';
import { PyTuple } from '../../../python/values';
import { dtypes } from '../../../tensor/dtype';
import { formatShape } from '../../../tensor/shape';
import { executorOf } from '../../dialect';
import { requireRank } from '../arguments';
import { asArray, asTensor } from '../conversion';
import { NdArray } from '../objects';
import { promote } from '../promotion';
import { asOperands, asTensors, operandType, resultOrder } from '../ufunc';
import { arrayFunction, type FunctionTable } from './define';
import { reshapeArray } from './reshaping';

// Functions that make indices.

function* coordinates(rt: Runtime, array: NdArray): Task<NdArray[]> {
  const executor = executorOf(rt);
  requireRank(array, 1, 'nonzero');
  // NumPy stores one row per element, and hands out the columns.
  const table = yield* cast(executor, yield* nonzero(executor, array.tensor), dtypes.int64, [1, 0]);
  const owner = new NdArray(reverseAxes(executor, table));
  return unstack(executor, table, 0).map((column) => owner.view(column));
}

const openMesh = native('ix_', '*args', function* (rt, [sequences]) {
  const { items } = sequences as PyTuple;
  const indices = [];
  for (const [axis, item] of items.entries()) {
    let index = yield* asArray(rt, item);
    if (index !== item && index.tensor.size === 0) index = yield* asArray(rt, index, dtypes.int64);
    if (index.shape.length !== 1) {
      throw new PyError(
        'ValueError',
        `ix_ takes 1-d sequences, not one of shape ${formatShape(index.shape)}.`,
      );
    }
    if (index.dtype === dtypes.bool) [index] = yield* coordinates(rt, index);
    indices.push(yield* reshapeArray(rt, index, items.map(() => 1).with(axis, index.shape[0])));
  }
  return new PyTuple(indices);
});

const indexExpressionType = new PyType('IndexExpression', { module: 'numpy' });

/** `np.s_[1:3]` is the index itself. */
export class IndexExpression extends PyObject {
  constructor(private readonly alwaysTuple: boolean) {
    super();
  }

  get type(): PyType {
    return indexExpressionType;
  }

  override getItem(_: Runtime, index: Value): Value {
    return this.alwaysTuple && !(index instanceof PyTuple) ? new PyTuple([index]) : index;
  }
}

export const indexHelpers: FunctionTable = {
  functions: [
    openMesh,
    arrayFunction('where', 'condition, x?, y?, /', function* (rt, condition, choices) {
      const given = choices.filter((choice) => choice !== undefined);
      if (given.length === 0) return new PyTuple(yield* coordinates(rt, condition));
      if (given.length === 1) throw new PyError('ValueError', 'where takes both x and y, or neither.');
      const operands = yield* asOperands(rt, given);
      const values = yield* asTensors(rt, operands, promote(operands.map(operandType)));
      const inputs = [yield* asTensor(rt, condition, dtypes.bool), ...values];
      return NdArray.owning(yield* where(executorOf(rt), inputs, resultOrder([condition, ...operands])));
    }),
  ],
  both: [
    arrayFunction('nonzero', 'a', function* (rt, array) {
      return new PyTuple(yield* coordinates(rt, array));
    }),
  ],
};
