import { PyError, Unsupported } from './errors';
import { CountingIterator } from './iterators';
import { checkItemCount } from './limits';
import {
  type Int,
  type Keywords,
  PyObject,
  PyType,
  type Runtime,
  type SubscriptSite,
  type Value,
} from './object';
import { equal } from './operators';
import { positionOf, PyRange, PySlice } from './range';
import { isNumber, type PyNumber } from './scalars';
import { PySequence } from './sequence';
import { andThen, isTask, type Outcome, type Task } from './task';
import { characters } from './text';
import { typeName } from './types';

export { getAttribute } from './attributes';
export { indexedIterator } from './iterators';
export { binary, compare } from './operators';
export { repr, str } from './repr';

/** An object that has `next`. */
export type PyIterator = PyObject & Required<Pick<PyObject, 'next'>>;

function cannot(value: Value, action: string): PyError {
  return new PyError('TypeError', `A value of type ${typeName(value)} ${action}.`);
}

export function truth(rt: Runtime, value: Value): Outcome<boolean> {
  if (typeof value !== 'object' || value === null) return Boolean(value);
  if (value.truth) return value.truth(rt);
  return value.length ? value.length() > 0 : true;
}

/** By `__index__`. */
export function asIndex(rt: Runtime, value: Value): Outcome<Int | undefined> {
  if (typeof value === 'object') return value?.toIndex?.(rt);
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'string' ? undefined : value;
}

export function requireIndex(rt: Runtime, value: Value): Outcome<Int> {
  return andThen(asIndex(rt, value), (index) => {
    if (index === undefined)
      throw new PyError('TypeError', `An integer is needed here, not ${typeName(value)}.`);
    return index;
  });
}

/** The Python number that a number or a library's scalar stands for. */
export function requireNumber(rt: Runtime, value: Value): Outcome<PyNumber> {
  if (isNumber(value)) return value;
  if (value instanceof PyObject && value.toNumber) return value.toNumber(rt) as Outcome<PyNumber>;
  throw new PyError('TypeError', `A number is needed here, not ${typeName(value)}.`);
}

export function requireText(value: Value): string {
  if (typeof value === 'string') return value;
  throw new PyError('TypeError', `A string is needed here, not ${typeName(value)}.`);
}

export function length(value: Value): Int {
  if (typeof value === 'string') return characters(value).length;
  if (value instanceof PyRange) {
    if (value.count >= 2n ** 63n)
      throw new PyError('OverflowError', 'The length of this range exceeds 64 bits.');
    return value.count;
  }
  if (value instanceof PyObject && value.length) return value.length();
  throw cannot(value, 'has no length');
}

export function callTarget(callee: Value): PyObject | undefined {
  if (callee instanceof PyType && callee.options.construct) return callee.options.construct;
  return callee instanceof PyObject && callee.call ? callee : undefined;
}

export function call(rt: Runtime, callee: Value, args: Value[], keywords?: Keywords): Outcome<Value> {
  const target = callTarget(callee);
  if (target?.call) return target.call(rt, args, keywords);
  if (callee instanceof PyType) throw new Unsupported(`calling ${callee.name}()`);
  throw cannot(callee, 'cannot be called');
}

export function getItem(rt: Runtime, target: Value, index: Value, site?: SubscriptSite): Outcome<Value> {
  if (typeof target === 'object' && target?.getItem) return target.getItem(rt, index, site);
  if (typeof target === 'string') return textItem(rt, target, index);
  if (target instanceof PyType) throw new Unsupported(`generic types such as ${target.name}[...]`);
  throw cannot(target, 'cannot be indexed');
}

function textItem(rt: Runtime, text: string, index: Value): Outcome<string> {
  const all = characters(text);
  if (index instanceof PySlice)
    return andThen(index.positions(rt, all.length), (range) => range.pick(all).join(''));
  return andThen(positionOf(rt, index, all.length, 'string'), (position) => all[Number(position)]);
}

export function setItem(
  rt: Runtime,
  target: Value,
  index: Value,
  value: Value,
  site?: SubscriptSite,
  operand?: Value,
): Outcome<void> {
  if (typeof target === 'object' && target?.setItem) return target.setItem(rt, index, value, site, operand);
  throw cannot(target, 'does not allow assigning to its items');
}

export function deleteItem(rt: Runtime, target: Value, index: Value): Outcome<void> {
  if (target instanceof PyObject && target.deleteItem) return target.deleteItem(rt, index);
  throw cannot(target, 'does not allow deleting its items');
}

export function iterate(rt: Runtime, value: Value): PyIterator {
  if (value instanceof PyObject && value.iterate) return value.iterate(rt) as PyIterator;
  if (typeof value !== 'string') throw cannot(value, 'cannot be iterated over');
  const all = characters(value);
  return new CountingIterator('str_iterator', [], (_rt, position) => all[position]);
}

/** Feeds each item to `consume` until that returns true, and says whether it did. */
export function* scan(
  rt: Runtime,
  iterable: Value,
  consume: (item: Value) => Outcome<boolean | void>,
): Task<boolean> {
  const iterator = iterate(rt, iterable);
  const live: (Value | undefined)[] = [iterator, undefined];
  rt.hold(live);
  for (;;) {
    if (rt.shouldPause()) yield rt.pause();
    const step = iterator.next(rt);
    const item = (live[1] = isTask(step) ? yield* step : step);
    if (item === undefined) return false;
    const done = consume(item);
    if (isTask(done) ? yield* done : done) return true;
  }
}

/** The items in a new array. They stay alive until the calling native returns. */
export function* collect(rt: Runtime, iterable: Value): Task<Value[]> {
  if (iterable instanceof PyRange) checkItemCount(iterable.count);
  const items = iterable instanceof PySequence ? iterable.items.slice() : [];
  rt.hold(items);
  if (iterable instanceof PySequence) return items;
  yield* scan(rt, iterable, (item) => checkItemCount(items.push(item)));
  return items;
}

export function search(rt: Runtime, iterable: Value, wanted: Value): Task<boolean> {
  return scan(rt, iterable, (item) => equal(rt, item, wanted));
}

export function contains(rt: Runtime, container: Value, item: Value): Outcome<boolean> {
  if (typeof container === 'string') return container.includes(requireText(item));
  if (container instanceof PyObject && container.contains) return container.contains(rt, item);
  return search(rt, container, item);
}
