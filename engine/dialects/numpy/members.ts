import type { NativeFunction } from '../../python/native';
import { type Keywords, PyObject, type PyType, type Runtime, type Value } from '../../python/object';
import { type Outcome, settle, type Task } from '../../python/task';
import { asArray } from './conversion';
import { type DTypeObject, dtypeType } from './dtype-objects';
import { arrayOrScalar, NdArray, type NumpyScalar } from './objects';
import { arrayProperties } from './properties';
import { ndarrayType, scalarTypes } from './types';

/** A scalar has the members of a 0-d array, and gives scalars back. */
function* asScalarResult(result: Outcome<Value>): Task<Value> {
  const value = yield* settle(result);
  return value instanceof NdArray ? yield* arrayOrScalar(value) : value;
}

class ScalarMethod extends PyObject {
  constructor(private readonly arrayMethod: PyObject) {
    super();
  }

  get type(): PyType {
    return this.arrayMethod.type;
  }

  override call(rt: Runtime, args: Value[], keywords?: Keywords): Task<Value> {
    return asScalarResult(this.arrayMethod.call!(rt, args, keywords));
  }
}

export function defineMembers(methods: readonly NativeFunction[]): void {
  for (const method of methods) ndarrayType.members.set(method.name, method);
  for (const [name, property] of Object.entries(arrayProperties)) ndarrayType.members.set(name, property);
  dtypeType.members.set('type', (_: Runtime, { dtype }: DTypeObject) => scalarTypes.get(dtype)!);

  for (const { members } of scalarTypes.values()) {
    for (const method of methods) members.set(method.name, new ScalarMethod(method));
    for (const [name, property] of Object.entries(arrayProperties)) {
      if (name === 'mT') continue;
      members.set(name, function* (rt: Runtime, scalar: NumpyScalar) {
        const { tensor } = yield* asArray(rt, scalar);
        return yield* asScalarResult(property(rt, new NdArray(tensor, undefined, false)));
      });
    }
  }
}
