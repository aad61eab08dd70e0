import { type Arguments, native, type NativeFunction } from '../../../python/native';
import type { Runtime, Value } from '../../../python/object';
import { type Outcome, settle } from '../../../python/task';
import { asArray } from '../conversion';
import type { NdArray } from '../objects';

/** Functions of `np`, methods of arrays, and those that are both, with the array first. */
export interface FunctionTable {
  readonly functions?: readonly NativeFunction[];
  readonly methods?: readonly NativeFunction[];
  readonly both?: readonly NativeFunction[];
}

/** A native whose first argument is anything that converts to an array. */
export function arrayFunction(
  name: string,
  signature: string,
  body: (rt: Runtime, array: NdArray, args: Arguments) => Outcome<Value>,
): NativeFunction {
  return native(name, signature, function* (rt, [first, ...rest]) {
    return yield* settle(body(rt, yield* asArray(rt, first), rest));
  });
}
