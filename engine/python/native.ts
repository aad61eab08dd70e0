import { Unsupported } from './errors';
import { type Keywords, PyObject, type PyType, type Runtime, type Value } from './object';
import { type Parameter, Signature } from './signature';
import type { Outcome } from './task';
import { nativeFunctionType } from './types';

/** One value per parameter, in the signature's order. An absent optional one is `undefined`. */
export type Arguments = readonly Value[];

export type NativeBody = (rt: Runtime, args: Arguments) => Outcome<Value>;

function parseParameters(words: string[]): Parameter[] {
  const slash = words.indexOf('/');
  const star = words.findIndex((word) => word.startsWith('*'));
  const kindAt = (position: number): Parameter['kind'] => {
    if (words[position].startsWith('**')) return 'extraKeywords';
    if (position === star) return 'extraPositional';
    if (position < slash) return 'positional';
    return star >= 0 && position > star ? 'keyword' : 'either';
  };
  return words.flatMap((word, position) => {
    if (word === '/' || word === '*') return [];
    return { name: word.replace(/[*?!]/g, ''), kind: kindAt(position), optional: /[?!]$/.test(word) };
  });
}

export class NativeFunction extends PyObject {
  private readonly signature: Signature;
  private readonly unbuiltSlots: number[];

  constructor(
    readonly name: string,
    signature: string,
    private readonly body: NativeBody,
  ) {
    super();
    const words: string[] = signature.match(/[^,\s]+/g) ?? [];
    this.signature = new Signature(name, parseParameters(words));
    this.unbuiltSlots = this.signature.parameters.flatMap(({ name }, slot) =>
      words.includes(`${name}!`) ? slot : [],
    );
  }

  get type(): PyType {
    return nativeFunctionType;
  }

  override call(rt: Runtime, args: Value[], keywords?: Keywords): Outcome<Value> {
    const bound = this.signature.bind(args, keywords);
    for (const slot of this.unbuiltSlots) {
      if (bound[slot] === undefined) continue;
      throw new Unsupported(`the '${this.signature.parameters[slot].name}' argument of ${this.name}()`);
    }
    return this.body(rt, bound as Arguments);
  }

  override getAttribute(_rt: Runtime, name: string): Value | undefined {
    return name === '__name__' ? this.name : undefined;
  }

  override repr(): string {
    return `<built-in function ${this.name}>`;
  }
}

/**
 * `signature` reads as in Python: `'a, /, shape, order?, *, out!'`. `name?` is optional. `name!` is a real
 * parameter that is not built, so passing it is `Unsupported`. `*name` arrives as a tuple and `**name` as a dict.
 */
export function native(name: string, signature: string, body: NativeBody): NativeFunction {
  return new NativeFunction(name, signature, body);
}

/** A native whose first argument is an instance of the type that lists it. `signature` leaves that one out. */
export function method<Self extends Value>(
  name: string,
  signature: string,
  body: (rt: Runtime, self: Self, args: Arguments) => Outcome<Value>,
): NativeFunction {
  const full = signature.includes('/') ? `self, ${signature}` : `self, /, ${signature}`;
  return native(name, full, (rt, args) => body(rt, args[0] as Self, args.slice(1)));
}
