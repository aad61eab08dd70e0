import { PyError, Unsupported } from '../../../python/errors';
import type { Runtime, Value } from '../../../python/object';
import type { Task } from '../../../python/task';
import { isInteger } from '../../../tensor/dtype';
import { broadcastsTo } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';
import { executorOf } from '../../dialect';
import { asArray, asTensor } from '../conversion';
import { NdArray } from '../objects';
import { promotePair } from '../promotion';
import { applyUfunc } from '../ufunc';
import { checkIndexArrays, chooseAll, place } from './choices';
import { parseIndex } from './terms';
import { misfit } from './write';

/** `np.add.at`: unlike `x[index] += value`, it adds once for every time that a position is named. */
export function* addAt(rt: Runtime, array: Value, index: Value, value: Value | undefined): Task<null> {
  if (value === undefined) throw new PyError('ValueError', 'add.at needs the values to add.');
  if (!(array instanceof NdArray)) throw new PyError('TypeError', 'add.at needs an array to add into.');
  array.requireWriteable();
  const target = array.tensor;
  const given = yield* asArray(rt, value);
  const choices = yield* chooseAll(rt, target.shape, yield* parseIndex(rt, target.shape, index));
  const selection = place(target.shape, choices);
  const { map } = selection;
  yield* checkIndexArrays(rt, choices, selection);
  if (!broadcastsTo(given.shape, map.shape)) throw misfit(given.shape, map.shape);

  // NumPy adds in the wider dtype and casts after each addition. Casting the values first must give the same.
  const common = promotePair(target.dtype, given.dtype);
  if (
    common !== target.dtype &&
    !(isInteger(common) && isInteger(target.dtype)) &&
    !(yield* castsExactly(rt, given, target))
  ) {
    throw new Unsupported(`add.at of ${given.dtype.name} values into ${target.dtype.name}`);
  }
  const values = yield* asTensor(rt, given, target.dtype);
  yield* executorOf(rt).run({
    op: 'add.at',
    primitive: { kind: 'scatter', target, map, value: values, combine: 'add' },
  });
  return null;
}

/** Whether floats of the target's width hold every value, so that one rounding per sum gives NumPy's. */
function* castsExactly(rt: Runtime, values: NdArray, { dtype }: Tensor): Task<boolean> {
  if (dtype.kind !== 'float' && dtype.kind !== 'complex') return false;
  const changed = yield* applyUfunc(rt, 'notEqual', [values, yield* asArray(rt, values, dtype)]);
  return (yield* executorOf(rt).count(yield* asTensor(rt, changed))) === 0;
}
