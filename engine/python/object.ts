import type { Journal } from './journal';
import type { Holder, Visit } from './reachability';
import type { Snippet, Span } from './span';
import type { Outcome, Task } from './task';

/** A `number` while it is a safe integer and a `bigint` beyond that, so each int has one form. Never -0. */
export type Int = number | bigint;

/** `null` is `None`. Floats are `PyFloat`s, so every `number` is an int. */
export type Value = null | boolean | Int | string | PyObject;

export type Keywords = ReadonlyMap<string, Value>;

export type BinaryOperator = '+' | '-' | '*' | '/' | '//' | '%' | '**' | '@' | '&' | '|' | '^' | '<<' | '>>';
export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type UnaryOperator = '-' | '+' | '~' | 'abs';

/** One subscript in the source. The same object is passed each time that it runs. */
export interface SubscriptSite {
  /** `x[0, 1:]` */
  readonly whole: Snippet;
  /** `x` */
  readonly target: Snippet;
  /** `0, 1:` */
  readonly index: Snippet;
  /** `0` and `1:`. Empty unless the index is written as a tuple with no starred item. */
  readonly terms: readonly Snippet[];
  /** The right side, when the subscript is assigned to. */
  readonly value?: Snippet;
  /** Set for `x[i] += v`, whose read and write share one site. */
  readonly operator?: BinaryOperator;
  /** `y` in `y = x[i]`. */
  readonly assignedTo?: string;
}

/** What the interpreter needs from the program that embeds it. */
export interface Host {
  print(text: string): void;
  importModule(name: string): PyObject | undefined;
  /** A name that needs no import. */
  predefined(name: string): Value | undefined;
  /**
   * Hears the value of each expression statement and assignment to a name, outside loops and functions.
   * `site` is given when the value comes straight from a subscript.
   */
  observe?(statement: Span, value: Value, site?: SubscriptSite): void;
  /** Called when every live value can be reached from the interpreter, so that the rest can be freed. */
  safePoint(): void;
  /** Waits for work that is still queued on a device. */
  finishWork(): Task<void>;
}

/** What the interpreter offers to native code. */
export interface Runtime {
  readonly host: Host;
  /** The program's variables, as a dict. */
  readonly globals: PyObject;
  readonly journal: Journal;
  /** False while `timeit` runs its subject. */
  tracing: boolean;
  /** Storage may be freed meanwhile, so the caller must `hold` the values that only it has. */
  invoke(callee: Value, args: Value[], keywords?: Keywords): Task<Value>;
  /** Keeps whatever is in `values`, now or later, alive until the calling native returns. */
  hold(values: readonly (Holder | Value | undefined)[]): void;
  /** A long native loop does `if (rt.shouldPause()) yield rt.pause()`, which is how Stop arrives. */
  shouldPause(): boolean;
  pause(): Promise<void>;
}

/**
 * Everything that user code can do with an object is one of these methods or a member of its type,
 * so no Python name is ever looked up on a JavaScript object. Operators return `undefined` for `NotImplemented`.
 */
export abstract class PyObject implements Holder {
  abstract get type(): PyType;

  /** Tried before the type's members. `undefined` means that there is no such attribute. */
  getAttribute?(rt: Runtime, name: string): Outcome<Value | undefined>;
  /** Returns false if the attribute cannot be set. */
  setAttribute?(rt: Runtime, name: string, value: Value): Outcome<boolean>;
  call?(rt: Runtime, args: Value[], keywords?: Keywords): Outcome<Value>;

  getItem?(rt: Runtime, index: Value, site?: SubscriptSite): Outcome<Value>;
  /** For `x[i] += v`, `value` is the sum and `operand` is `v`. */
  setItem?(rt: Runtime, index: Value, value: Value, site?: SubscriptSite, operand?: Value): Outcome<void>;
  deleteItem?(rt: Runtime, index: Value): Outcome<void>;
  length?(): number;
  /** Returns an object with `next`. */
  iterate?(rt: Runtime): PyObject;
  /** `undefined` once exhausted. */
  next?(rt: Runtime): Outcome<Value | undefined>;
  contains?(rt: Runtime, item: Value): Outcome<boolean>;

  unary?(rt: Runtime, operator: UnaryOperator): Outcome<Value | undefined>;
  /** With `reflected`, this object is the right operand. */
  binary?(
    rt: Runtime,
    operator: BinaryOperator,
    other: Value,
    reflected: boolean,
  ): Outcome<Value | undefined>;
  inPlace?(rt: Runtime, operator: BinaryOperator, other: Value): Outcome<Value | undefined>;
  compare?(rt: Runtime, operator: Comparison, other: Value): Outcome<Value | undefined>;

  truth?(rt: Runtime): Outcome<boolean>;
  /** `__index__`. `undefined` if this particular object is not an integer. */
  toIndex?(rt: Runtime): Outcome<Int | undefined>;
  /** The Python bool, int, float or complex behind `int()`, `float()`, `complex()` and `round()`. */
  toNumber?(rt: Runtime): Outcome<Value>;
  /** Whether `format` and f-strings show `toNumber` in its place. */
  formatsAsNumber?(): boolean;
  /** The value that this object stands for as a dict key. Without it, keys go by identity. */
  asKey?(): Value;
  repr?(rt: Runtime): Outcome<string>;
  str?(rt: Runtime): Outcome<string>;

  references?(visit: Visit): void;
}

/** An attribute computed from the instance. */
export type Property = (rt: Runtime, self: never) => Outcome<Value>;

export interface TypeOptions {
  /** Printed before the name, as in `<class 'numpy.ndarray'>`. */
  module?: string;
  bases?: readonly PyType[];
  /** A callable that makes instances. */
  construct?: PyObject;
  /** Callables that take the instance first. */
  methods?: readonly (PyObject & { readonly name: string })[];
  properties?: Readonly<Record<string, Property>>;
  /** Attributes of the real type. One that is not built is `Unsupported`, not an `AttributeError`. */
  realNames?: readonly string[];
}

export class PyType extends PyObject {
  readonly members = new Map<string, PyObject | Property>();
  readonly options: TypeOptions = {};

  constructor(
    readonly name: string,
    options: TypeOptions = {},
  ) {
    super();
    this.define(options);
  }

  /** Adds to the type, for members that cannot be written before the type exists. */
  define(options: TypeOptions): void {
    Object.assign(this.options, options);
    for (const method of options.methods ?? []) this.members.set(method.name, method);
    for (const [name, property] of Object.entries(options.properties ?? {})) this.members.set(name, property);
  }

  get type(): PyType {
    return typeType;
  }

  isSubtypeOf(other: PyType): boolean {
    return this === other || (this.options.bases ?? []).some((base) => base.isSubtypeOf(other));
  }
}

export const typeType: PyType = new PyType('type');
