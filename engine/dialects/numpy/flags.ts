import { PyError, Unsupported } from '../../python/errors';
import { PyObject, PyType, type Runtime, type Value } from '../../python/object';
import type { Visit } from '../../python/reachability';
import type { Task } from '../../python/task';
import { isDense } from '../../tensor/layout';
import { flag } from './arguments';
import { isFortran } from './memory-order';
import type { NdArray } from './objects';
import { realNames } from './real-names';

const flags: Record<string, (array: NdArray) => boolean> = {
  C_CONTIGUOUS: ({ tensor }) => isDense(tensor.layout),
  F_CONTIGUOUS: ({ tensor }) => isFortran(tensor.layout),
  OWNDATA: ({ base }) => !base,
  WRITEABLE: ({ writeable }) => writeable,
  ALIGNED: () => true,
  WRITEBACKIFCOPY: () => false,
};

const keys = new Map([
  ...Object.keys(flags).map((name) => [name, name] as const),
  ...Object.keys(flags).map((name, position) => ['CFOWAX'[position], name] as const),
  ['CONTIGUOUS', 'C_CONTIGUOUS'],
  ['FORTRAN', 'F_CONTIGUOUS'],
]);

function flagName(key: Value): string {
  const name = keys.get(key as string);
  if (name) return name;
  if (/^(B|BEHAVED|CA|CARRAY|FA|FARRAY|FNC|FORC)$/.test(key as string))
    throw new Unsupported(`the flag ${key as string}`);
  throw new PyError('KeyError', `There is no such flag. Try ${Object.keys(flags).slice(0, 4).join(', ')}.`);
}

export function setWriteable(rt: Runtime, array: NdArray, writeable: boolean): void {
  if (writeable && array.base?.writeable === false) {
    throw new PyError('ValueError', 'A view cannot be made writeable while its base is read-only.');
  }
  rt.journal.touch(array);
  array.writeable = writeable;
}

const flagsType = new PyType('flagsobj', {
  module: 'numpy',
  properties: Object.fromEntries(
    [...keys]
      .filter(([key]) => key.length > 1)
      .map(([key, name]) => [key.toLowerCase(), (_: Runtime, self: Flags) => self.snapshot.get(name)!]),
  ),
  realNames: realNames.flags,
});

/** `array.flags`. As in NumPy, it reads as of when it was taken, and writes through. */
export class Flags extends PyObject {
  readonly snapshot: ReadonlyMap<string, boolean>;

  constructor(private readonly array: NdArray) {
    super();
    this.snapshot = new Map(Object.entries(flags).map(([name, read]) => [name, read(array)]));
  }

  get type(): PyType {
    return flagsType;
  }

  override getItem(_: Runtime, key: Value): boolean {
    return this.snapshot.get(flagName(key))!;
  }

  override *setItem(rt: Runtime, key: Value, value: Value): Task<void> {
    if (flagName(key) !== 'WRITEABLE') throw new Unsupported(`setting the flag ${flagName(key)}`);
    setWriteable(rt, this.array, yield* flag(rt, value));
  }

  override *setAttribute(rt: Runtime, name: string, value: Value): Task<boolean> {
    if (!['writeable', 'aligned', 'writebackifcopy'].includes(name)) return false;
    yield* this.setItem(rt, name.toUpperCase(), value);
    return true;
  }

  override repr(): string {
    return [...this.snapshot].map(([name, set]) => `  ${name} : ${set ? 'True' : 'False'}\n`).join('');
  }

  override references(visit: Visit): void {
    visit(this.array);
  }
}
