import { PyDict } from '../dict';
import { PyError } from '../errors';
import { checkItemCount } from '../limits';
import type { Runtime, Value } from '../object';
import { collect, scan } from '../protocols';
import { PyList, PySequence, PyTuple } from '../sequence';
import type { Outcome, Task } from '../task';
import { counted } from '../text';
import { typeName } from '../types';

export function* toTuple(rt: Runtime, [iterable]: Value[]): Task<PyTuple> {
  return new PyTuple(yield* collect(rt, iterable));
}

/** Each starred operand is a tuple, whose items take its place. */
export function flattenStarred(operands: Value[], starred: readonly boolean[]): Value[] {
  const items = operands.flatMap((operand, i) => (starred[i] ? (operand as PyTuple).items : [operand]));
  checkItemCount(items.length);
  return items;
}

export function requireDict(value: Value): PyDict {
  if (value instanceof PyDict) return value;
  throw new PyError('TypeError', `** needs a dict, not ${typeName(value)}.`);
}

/** A missing name stands for `**`. */
export function gatherKeywords(names: readonly (string | undefined)[], values: Value[]): Map<string, Value> {
  const keywords = new Map<string, Value>();
  names.forEach((name, i) => {
    for (const [key, value] of name ? [[name, values[i]]] : requireDict(values[i]).entries()) {
      if (typeof key !== 'string') throw new PyError('TypeError', 'The keys after ** must be strings.');
      if (keywords.has(key)) throw new PyError('TypeError', `This call gives two values for '${key}'.`);
      keywords.set(key, value);
    }
  });
  return keywords;
}

/** One value for each of `count` targets. `star` is the position of the starred one, or -1. */
export function unpack(rt: Runtime, iterable: Value, count: number, star: number): Outcome<PySequence> {
  const fits = star < 0 && iterable instanceof PySequence && iterable.length() === count;
  return fits ? iterable : unpackIterable(rt, iterable, count, star);
}

function* unpackIterable(rt: Runtime, iterable: Value, count: number, star: number): Task<PyTuple> {
  const items: Value[] = [];
  rt.hold(items);
  const tooMany = yield* scan(rt, iterable, (item) => {
    checkItemCount(items.push(item));
    return star < 0 && items.length > count;
  });
  const needed = star < 0 ? count : count - 1;
  if (tooMany || items.length < needed) {
    const [wanted, found] = [counted(needed, 'value'), tooMany ? 'more' : items.length];
    throw new PyError('ValueError', `The left side needs ${wanted}, but the right side has ${found}.`);
  }
  if (star >= 0) items.splice(star, 0, new PyList(items.splice(star, items.length - needed)));
  return new PyTuple(items);
}
