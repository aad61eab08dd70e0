import { PyError, Unsupported } from './errors';
import { missingKey } from './exceptions';
import { CountingIterator } from './iterators';
import { type Journaled, now, type SavedState } from './journal';
import { type Key, keyOf, unhashable } from './keys';
import { checkItemCount } from './limits';
import { type BinaryOperator, type Comparison, PyObject, PyType, type Runtime, type Value } from './object';
import { equal } from './operators';
import { collect, search } from './protocols';
import type { Visit } from './reachability';
import { PyTuple } from './sequence';
import { type Outcome, settle, type Task } from './task';
import { dictType } from './types';

export type Entry = readonly [key: Value, value: Value];

/** Where a dict keeps one value. */
export interface Slot {
  readonly key: Value;
  value: Value;
}

let lastLayout = 0;

export class PyDict extends PyObject implements Journaled {
  touchedAt = now();
  /** Changes whenever a slot comes or goes, and is never that of another dict. */
  layout = ++lastLayout;
  private table = new Map<Key, Slot>();

  constructor(entries: Iterable<Entry> = []) {
    super();
    for (const [key, value] of entries) this.put(key, value);
  }

  get type(): PyType {
    return dictType;
  }

  save(): SavedState {
    const saved = new PyDict(this.entries());
    return {
      restore: () => Object.assign(this, { table: saved.table, layout: saved.layout }),
      references: (visit) => visit(saved),
    };
  }

  entries(): Entry[] {
    return Array.from(this.table.values(), ({ key, value }) => [key, value]);
  }

  slot(key: Value): Slot | undefined {
    return this.table.get(keyOf(key));
  }

  get(key: Value): Value | undefined {
    return this.slot(key)?.value;
  }

  private put(key: Value, value: Value): void {
    const hashed = keyOf(key);
    const existing = this.table.get(hashed);
    if (existing) return void (existing.value = value);
    checkItemCount(this.table.size + 1);
    this.table.set(hashed, { key, value });
    this.layout = ++lastLayout;
  }

  override length(): number {
    return this.table.size;
  }

  override getItem(rt: Runtime, key: Value): Outcome<Value> {
    const value = this.get(key);
    return value === undefined ? missingKey(rt, key) : value;
  }

  override setItem(rt: Runtime, key: Value, value: Value): void {
    rt.journal.touch(this);
    this.put(key, value);
  }

  override deleteItem(rt: Runtime, key: Value): Outcome<void> {
    rt.journal.touch(this);
    this.layout = ++lastLayout;
    if (!this.table.delete(keyOf(key))) return missingKey(rt, key);
  }

  clear(rt: Runtime): void {
    rt.journal.touch(this);
    this.table.clear();
    this.layout = ++lastLayout;
  }

  /** Adds the entries of a dict, or of an iterable of pairs. */
  *update(rt: Runtime, source: Value): Task<void> {
    if (source instanceof PyDict) {
      for (const [key, value] of source.entries()) this.setItem(rt, key, value);
      return;
    }
    rt.hold([this]);
    for (const item of yield* collect(rt, source)) {
      const pair = item instanceof PyTuple ? item.items : yield* collect(rt, item);
      if (pair.length !== 2) {
        throw new PyError('ValueError', `A dict is made from pairs, but one item has length ${pair.length}.`);
      }
      this.setItem(rt, pair[0], pair[1]);
    }
  }

  override contains(_rt: Runtime, key: Value): boolean {
    return this.table.has(keyOf(key));
  }

  override iterate(): PyObject {
    return new DictView(this, 'keys').iterate();
  }

  override binary(
    _rt: Runtime,
    operator: BinaryOperator,
    other: Value,
    reflected: boolean,
  ): Value | undefined {
    if (operator !== '|' || reflected || !(other instanceof PyDict)) return undefined;
    return new PyDict([...this.entries(), ...other.entries()]);
  }

  override *inPlace(rt: Runtime, operator: BinaryOperator, other: Value): Task<Value | undefined> {
    if (operator !== '|') return undefined;
    yield* this.update(rt, other);
    return this;
  }

  override *compare(rt: Runtime, operator: Comparison, other: Value): Task<Value | undefined> {
    if (!(other instanceof PyDict) || (operator !== '==' && operator !== '!=')) return undefined;
    if (this.length() !== other.length()) return operator === '!=';
    for (const [key, value] of this.entries()) {
      const counterpart = other.get(key);
      if (counterpart === undefined || !(yield* settle(equal(rt, value, counterpart))))
        return operator === '!=';
    }
    return operator === '==';
  }

  override asKey(): Value {
    throw unhashable(this);
  }

  override references(visit: Visit): void {
    for (const { key, value } of this.table.values()) {
      visit(key);
      visit(value);
    }
  }
}

const viewTypes = {
  keys: new PyType('dict_keys', { realNames: ['isdisjoint', 'mapping'] }),
  values: new PyType('dict_values', { realNames: ['mapping'] }),
  items: new PyType('dict_items', { realNames: ['isdisjoint', 'mapping'] }),
};

export class DictView extends PyObject {
  constructor(
    private readonly dict: PyDict,
    private readonly part: keyof typeof viewTypes,
  ) {
    super();
  }

  get type(): PyType {
    return viewTypes[this.part];
  }

  override length(): number {
    return this.dict.length();
  }

  override iterate(): PyObject {
    return this.iterateOver(this.dict.entries().map(([key]) => key));
  }

  reversed(): PyObject {
    return this.iterateOver(
      this.dict
        .entries()
        .map(([key]) => key)
        .reverse(),
    );
  }

  private iterateOver(keys: Value[]): PyObject {
    const { dict, part } = this;
    return new CountingIterator(
      `dict_${part.slice(0, -1)}iterator`,
      [dict, new PyTuple(keys)],
      (_rt, position) => {
        const value = position < keys.length ? dict.get(keys[position]) : null;
        if (dict.length() !== keys.length || value === undefined) {
          throw new PyError('RuntimeError', 'The keys of this dict changed during the loop over it.');
        }
        if (position >= keys.length) return undefined;
        if (part === 'items') return new PyTuple([keys[position], value]);
        return part === 'keys' ? keys[position] : value;
      },
    );
  }

  override contains(rt: Runtime, item: Value): Outcome<boolean> {
    return this.part === 'keys' ? this.dict.contains(rt, item) : search(rt, this, item);
  }

  override binary(_rt: Runtime, operator: BinaryOperator): undefined {
    if (this.part !== 'values' && '&|^-'.includes(operator)) throw new Unsupported('sets');
    return undefined;
  }

  override compare(_rt: Runtime, _operator: Comparison, other: Value): undefined {
    if (this.part !== 'values' && other instanceof DictView)
      throw new Unsupported('comparing dict views as sets');
    return undefined;
  }

  override references(visit: Visit): void {
    visit(this.dict);
  }
}
