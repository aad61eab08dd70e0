import { realValue } from '../arithmetic';
import { PyError } from '../errors';
import { isInt } from '../int';
import { type Arguments, native, type NativeFunction } from '../native';
import type { Runtime, Value } from '../object';
import { binary, holds } from '../operators';
import { collect, scan, truth } from '../protocols';
import { isNumber, PyFloat } from '../scalars';
import { PyList, type PyTuple } from '../sequence';
import { andThen, isTask, type Outcome, settle, type Task } from '../task';

function keyFor(rt: Runtime, key: Value, item: Value): Outcome<Value> {
  return key === null ? item : rt.invoke(key, [item]);
}

/** A stable merge sort that asks only `<`. A comparison may have to wait, which `Array.sort` cannot. */
export function* sorted(
  rt: Runtime,
  items: Value[],
  key: Value = null,
  reverse: Value = false,
): Task<Value[]> {
  const descending = yield* settle(truth(rt, reverse));
  const keys: Value[] = [];
  rt.hold(keys);
  for (const item of items) keys.push(yield* settle(keyFor(rt, key, item)));
  let order = items.map((_, position) => position);
  if (descending) order.reverse();
  for (let width = 1; width < order.length; width *= 2) {
    const merged: number[] = [];
    for (let start = 0; start < order.length; start += 2 * width) {
      const [middle, end] = [
        Math.min(start + width, order.length),
        Math.min(start + 2 * width, order.length),
      ];
      for (let left = start, right = middle; merged.length < end;) {
        if (rt.shouldPause()) yield rt.pause();
        const before =
          left === middle || (right < end && holds(rt, '<', keys[order[right]], keys[order[left]]));
        merged.push(order[(isTask(before) ? yield* before : before) ? right++ : left++]);
      }
    }
    order = merged;
  }
  return (descending ? order.reverse() : order).map((position) => items[position]);
}

function extreme(name: string, operator: '<' | '>'): NativeFunction {
  return native(name, 'first, /, *more, key?, default?', function* (rt, [first, more, key = null, fallback]) {
    const { items } = more as PyTuple;
    if (items.length > 0 && fallback !== undefined) {
      throw new PyError('TypeError', `${name}() takes a default only with a single iterable.`);
    }
    const best: Value[] = [];
    rt.hold(best);
    yield* scan(rt, items.length > 0 ? new PyList([first, ...items]) : first, (item) =>
      andThen(keyFor(rt, key, item), (measure) =>
        andThen(best.length === 0 || holds(rt, operator, measure, best[1]), (wins) => {
          if (wins) [best[0], best[1]] = [item, measure];
        }),
      ),
    );
    if (best.length === 0 && fallback === undefined)
      throw new PyError('ValueError', `${name}() got no items.`);
    return best.length > 0 ? best[0] : fallback;
  });
}

/** Invoked as a call, so that the partial sums of tensors can be freed. */
const plus = native('sum', 'a, b', (rt, [a, b]) => binary(rt, '+', a, b));

/** Python carries the rounding error of floats along, by Neumaier's method. */
function* sum(rt: Runtime, [iterable, start = 0]: Arguments): Task<Value> {
  if (typeof start === 'string') throw new PyError('TypeError', "sum() does not add strings. Use ''.join().");
  const total: Value[] = [start];
  let error = 0;
  rt.hold(total);
  function corrected(): Value {
    const value =
      error && Number.isFinite(error) ? new PyFloat((total[0] as PyFloat).value + error) : total[0];
    error = 0;
    return value;
  }
  yield* scan(rt, iterable, (item) => {
    const [before] = total;
    if (before instanceof PyFloat && (item instanceof PyFloat || isInt(item) || typeof item === 'boolean')) {
      const [a, b] = [before.value, realValue(item)];
      if (item instanceof PyFloat) error += Math.abs(a) >= Math.abs(b) ? a - (a + b) + b : b - (a + b) + a;
      return void (total[0] = new PyFloat(a + b));
    }
    const next = isNumber(item) ? binary(rt, '+', corrected(), item) : rt.invoke(plus, [corrected(), item]);
    return andThen(next, (value) => void (total[0] = value));
  });
  return corrected();
}

export const aggregateFunctions = [
  extreme('min', '<'),
  extreme('max', '>'),
  native('sum', 'iterable, /, start?', sum),
  native('any', 'iterable, /', (rt, [iterable]) => scan(rt, iterable, (item) => truth(rt, item))),
  native('all', 'iterable, /', function* (rt, [iterable]) {
    return !(yield* scan(rt, iterable, (item) => andThen(truth(rt, item), (isTrue) => !isTrue)));
  }),
  native('sorted', 'iterable, /, *, key?, reverse?', function* (rt, [iterable, key, reverse]) {
    return new PyList(yield* sorted(rt, yield* collect(rt, iterable), key, reverse));
  }),
];
