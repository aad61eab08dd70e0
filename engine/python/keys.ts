import { PyError } from './errors';
import { floatToInt } from './float';
import { type Int, PyObject, type Value } from './object';
import { PyRange, PySlice } from './range';
import { PyComplex, PyFloat } from './scalars';
import { PyList, PyTuple } from './sequence';

/** Equal Python values have the same `Key`, in the sense of a JavaScript `Map`. */
export type Key = null | Int | string | PyObject;

/** Starts the key of anything that is spelled out as text but is not a string. */
const MARK = '\0';

const identities = new WeakMap<PyObject, number>();
let lastIdentity = 0;

function spell(key: Key): string {
  if (!(key instanceof PyObject)) return typeof key === 'string' ? `${key.length}:${key}` : String(key);
  if (!identities.has(key)) identities.set(key, ++lastIdentity);
  return `#${identities.get(key)}`;
}

export function unhashable(value: PyObject): PyError {
  return new PyError('TypeError', `A ${value.type.name} can change, so it cannot be a dict key.`);
}

function floatKey(x: number): Int {
  return Number.isInteger(x) ? floatToInt(x) : x;
}

export function keyOf(value: Value): Key {
  if (typeof value === 'string') return value[0] === MARK ? MARK + value : value;
  if (typeof value === 'boolean') return Number(value);
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof PyTuple) return `${MARK}(${value.items.map((item) => spell(keyOf(item))).join()})`;
  if (value instanceof PyFloat) return Number.isNaN(value.value) ? value : floatKey(value.value);
  if (value instanceof PyComplex) {
    if (Number.isNaN(value.re) || Number.isNaN(value.im)) return value;
    return value.im === 0 ? floatKey(value.re) : `${MARK}complex ${value.re} ${value.im}`;
  }
  if (value instanceof PySlice) return `${MARK}slice ${spell(keyOf(value.parts()))}`;
  if (value instanceof PyRange) return `${MARK}range ${value.signature()}`;
  if (value instanceof PyList) throw unhashable(value);
  const standIn = value.asKey ? value.asKey() : value;
  return standIn === value ? value : keyOf(standIn);
}
