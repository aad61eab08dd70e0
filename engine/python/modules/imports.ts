import { PyError, Unsupported } from '../errors';
import { PyModule } from '../module';
import type { PyObject, Runtime, Value } from '../object';
import { getAttribute } from '../protocols';
import type { Outcome } from '../task';
import { mathModule } from './math';
import { timeitModule, timeModule } from './timeit';

/**
 * A module that Stridewise lacks fails only when it is used, since pasted code imports more than it needs.
 * Inside `try` it fails at once, because the program is asking whether the module exists.
 */
export function importModule(rt: Runtime, name: string, isGuarded = false): PyObject {
  const standard = [mathModule, timeitModule, timeModule].find((module) => module.name === name);
  const module = standard ?? rt.host.importModule(name);
  if (!module && isGuarded) throw new Unsupported(`the module ${name}`);
  return module ?? new PyModule(name, {});
}

export function importMember(rt: Runtime, moduleName: string, name: string): Outcome<Value> {
  const module = importModule(rt, moduleName);
  if (module instanceof PyModule && !module.mayHave(name)) {
    throw new PyError('ImportError', `The module ${moduleName} has nothing named '${name}'.`);
  }
  return getAttribute(rt, module, name);
}
