import { iota, scalarTensor } from '../../../ops/creation';
import { cast, updateInPlace } from '../../../ops/elementwise';
import { PyError, Unsupported } from '../../../python/errors';
import { native } from '../../../python/native';
import type { Runtime, Value } from '../../../python/object';
import { binary } from '../../../python/protocols';
import { settle, type Task } from '../../../python/task';
import { typeName } from '../../../python/values';
import { castElement } from '../../../tensor/cast';
import { type DType, dtypes } from '../../../tensor/dtype';
import type { Element } from '../../../tensor/element';
import { elementFunction } from '../../../tensor/element-ops';
import type { Tensor } from '../../../tensor/tensor';
import { executorOf } from '../../dialect';
import { isAbsent } from '../arguments';
import { optionalDType } from '../dtype-objects';
import { pack } from '../elements';
import { inferDType } from '../nested';
import { NdArray } from '../objects';
import { promote } from '../promotion';
import { isOperand } from '../ufunc';

function* countSteps(rt: Runtime, start: Value, stop: Value, step: Value): Task<number> {
  const distance = yield* settle(binary(rt, '-', stop, start));
  const steps = (yield* settle(
    pack(rt, yield* settle(binary(rt, '/', distance, step)), dtypes.float64),
  )) as number;
  if (Math.abs(steps) < 2 ** 63) return Math.max(0, Math.ceil(steps));
  throw new PyError('ValueError', `arange cannot make ${steps} elements.`);
}

/** NumPy converts the first two values to the dtype and goes on by their difference. */
function* extrapolate(rt: Runtime, [first, second]: Element[], count: number, dtype: DType): Task<Tensor> {
  const executor = executorOf(rt);
  const working = dtype.kind === 'float' && dtype.width === 2 ? dtypes.float32 : dtype;
  const start = castElement(first, dtype, working);
  const delta = elementFunction('subtract', working)!(castElement(second, dtype, working), start);
  const values = yield* iota(executor, count, working);
  if (delta !== 1) yield* updateInPlace(executor, 'multiply', values, scalarTensor(executor, working, delta));
  if (start !== 0) yield* updateInPlace(executor, 'add', values, scalarTensor(executor, working, start));
  const result = yield* cast(executor, values, dtype);
  if (dtype.kind === 'float') {
    yield* result.storage.block.toHost();
    [first, second].forEach((element, position) => executor.store(result, position, element));
  }
  return result;
}

export const arange = native(
  'arange',
  'start?, stop?, step?, dtype?, *, device!, like!',
  function* (rt, args) {
    const [start, stop] = isAbsent(args[1]) ? [0, args[0]] : [args[0] ?? 0, args[1]];
    const step = args[2] ?? 1;
    if (stop === undefined) throw new PyError('TypeError', 'arange() needs a stop.');
    const bounds = [start, stop, step];
    const odd = bounds.find((bound) => !isOperand(bound));
    if (odd !== undefined) throw new PyError('TypeError', `arange() takes numbers, not a ${typeName(odd)}.`);

    const natural = inferDType({ shape: [], leaves: bounds });
    if (!natural || natural.kind === 'complex')
      throw new Unsupported('arange() with bounds that are not real 64-bit numbers');
    const dtype = optionalDType(args[3]) ?? promote([dtypes.int64, natural]);
    const count = yield* countSteps(rt, start, stop, step);

    const leading = [];
    if (count > 0) leading.push(yield* settle(pack(rt, start, dtype)));
    if (count > 1) leading.push(yield* settle(pack(rt, yield* settle(binary(rt, '+', start, step)), dtype)));
    if (count <= 2) return NdArray.owning(executorOf(rt).heap.fromElements(dtype, [count], leading));
    if (dtype.kind === 'bool') throw new PyError('TypeError', 'arange() makes at most two bools.');
    return NdArray.owning(yield* extrapolate(rt, leading, count, dtype));
  },
);
