import { PyError } from '../../../python/errors';
import type { Runtime, Value } from '../../../python/object';
import type { Task } from '../../../python/task';
import { isInteger } from '../../../tensor/dtype';
import { broadcastsTo } from '../../../tensor/shape';
import { executorOf } from '../../dialect';
import { asArray, asTensor } from '../conversion';
import { NdArray } from '../objects';
import { promotePair } from '../promotion';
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

  // NumPy adds in the wider dtype and casts each sum. Among integers, casting the values first gives the same.
  const common = promotePair(target.dtype, given.dtype);
  const values = yield* asTensor(
    rt,
    given,
    isInteger(common) && isInteger(target.dtype) ? target.dtype : common,
  );
  yield* executorOf(rt).run({
    op: 'add.at',
    primitive: { kind: 'scatter', target, map, value: values, combine: 'add' },
  });
  return null;
}
