import type { Executor } from '../plan/executor';
import { type Host, PyObject, type Runtime } from '../python/object';
import type { DType } from '../tensor/dtype';
import type { Shape } from '../tensor/shape';
import type { OperationLog } from '../trace/log';

export interface Dialect {
  /** By dotted name. */
  readonly modules: ReadonlyMap<string, PyObject>;
  /** Modules that need no import, by their usual alias. */
  readonly aliases: ReadonlyMap<string, PyObject>;
}

/** A library's tensor, as far as the notebook needs to know it. */
export abstract class TensorObject extends PyObject {
  abstract readonly shape: Shape;
  abstract readonly dtype: DType;
}

/** What a running program gives to the libraries. */
export interface Context extends Host {
  readonly executor: Executor;
  /** Absent when nobody will draw the operations. */
  readonly log?: OperationLog;
}

/** Library objects are shared by all programs, so they find the current one through its runtime. */
export function contextOf(rt: Runtime): Context {
  return rt.host as Context;
}

export function executorOf(rt: Runtime): Executor {
  return contextOf(rt).executor;
}
