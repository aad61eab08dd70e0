import { builtins } from '../builtins/table';
import type { PyDict, Slot } from '../dict';
import { PyError, Unsupported } from '../errors';
import type { Runtime, Value } from '../object';
import { REAL_BUILTINS } from '../real-names';
import { didYouMean } from '../suggestions';

export function undefinedName(name: string, globals: PyDict): PyError {
  const known = [...globals.entries().map(([key]) => key), ...builtins.keys()];
  const hint = didYouMean(
    name,
    known.filter((key) => typeof key === 'string'),
  );
  return new PyError('NameError', `The name '${name}' is not defined.${hint}`);
}

/** For a name that no variable has. */
function builtinNamed(rt: Runtime, name: string, globals: PyDict): Value {
  const value = builtins.get(name) ?? rt.host.predefined(name);
  if (value !== undefined) return value;
  throw REAL_BUILTINS.includes(name) ? new Unsupported(`the built-in ${name}`) : undefinedName(name, globals);
}

/** One mention of a global in the code. It remembers where the value is for as long as that holds. */
export class GlobalName {
  private layout = 0;
  private slot: Slot | undefined = undefined;

  constructor(private readonly name: string) {}

  load(rt: Runtime, globals: PyDict): Value {
    if (this.layout !== globals.layout) {
      this.slot = globals.slot(this.name) ?? { key: this.name, value: builtinNamed(rt, this.name, globals) };
      this.layout = globals.layout;
    }
    return this.slot!.value;
  }

  store(rt: Runtime, globals: PyDict, value: Value): void {
    if (this.layout === globals.layout) {
      rt.journal.touch(globals);
      this.slot!.value = value;
    } else {
      globals.setItem(rt, this.name, value);
      this.slot = globals.slot(this.name);
      this.layout = globals.layout;
    }
  }
}

export function unboundVariable(name: string, isOwn: boolean): PyError {
  if (!isOwn) return new PyError('NameError', `The enclosing function has not given '${name}' a value yet.`);
  return new PyError('UnboundLocalError', `'${name}' is local to this function, and has no value yet.`);
}
