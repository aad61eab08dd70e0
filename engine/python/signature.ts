import { PyDict } from './dict';
import { PyError } from './errors';
import type { Keywords, Value } from './object';
import { PyTuple } from './sequence';
import { didYouMean } from './suggestions';
import { counted } from './text';

export interface Parameter {
  readonly name: string;
  readonly kind: 'positional' | 'either' | 'keyword' | 'extraPositional' | 'extraKeywords';
  readonly optional: boolean;
}

/** Matches the arguments of a call to parameters, for native and Python functions alike. */
export class Signature {
  /** How many parameters can be given by position. They come first. */
  private readonly positionalCount: number;
  /** With this many positional arguments or more, and no keywords, there is nothing to rearrange. */
  private readonly plainFrom: number;
  private readonly extraPositional: number;
  private readonly extraKeywords: number;
  private readonly slotByKeyword = new Map<string, number>();

  constructor(
    private readonly name: string,
    readonly parameters: readonly Parameter[],
  ) {
    this.positionalCount = parameters.filter(({ kind }) => kind === 'positional' || kind === 'either').length;
    this.extraPositional = parameters.findIndex(({ kind }) => kind === 'extraPositional');
    this.extraKeywords = parameters.findIndex(({ kind }) => kind === 'extraKeywords');
    this.plainFrom = parameters.findLastIndex(({ optional }) => !optional) + 1;
    parameters.forEach(({ name, kind }, slot) => {
      if (kind === 'either' || kind === 'keyword') this.slotByKeyword.set(name, slot);
    });
  }

  /** One value per parameter, `undefined` for an absent optional one. May return `args` itself. */
  bind(args: Value[], keywords?: Keywords): (Value | undefined)[] {
    if (!keywords && args.length >= this.plainFrom && args.length <= this.positionalCount) return args;
    const slots: (Value | undefined)[] = args.slice(0, this.positionalCount);
    if (this.extraPositional >= 0) {
      slots[this.extraPositional] = new PyTuple(args.slice(this.positionalCount));
    } else if (args.length > this.positionalCount) {
      throw this.error(
        `takes at most ${counted(this.positionalCount, 'positional argument')}, but got ${args.length}.`,
      );
    }
    const extras: [string, Value][] = [];
    for (const [keyword, value] of keywords ?? []) {
      const slot = this.slotByKeyword.get(keyword);
      if (slot === undefined) extras.push([keyword, value]);
      else if (slots[slot] === undefined) slots[slot] = value;
      else throw this.error(`got two values for '${keyword}'.`);
    }
    if (this.extraKeywords >= 0) slots[this.extraKeywords] = new PyDict(extras);
    else if (extras.length > 0) throw this.unknownKeyword(extras[0][0]);
    for (let slot = 0; slot < this.plainFrom; slot++) {
      const { name, optional } = this.parameters[slot];
      if (!optional && slots[slot] === undefined) throw this.error(`needs a value for '${name}'.`);
    }
    return slots;
  }

  private unknownKeyword(keyword: string): PyError {
    if (this.parameters.some(({ name, kind }) => name === keyword && kind === 'positional')) {
      return this.error(`takes '${keyword}' by position only.`);
    }
    return this.error(`has no parameter '${keyword}'.${didYouMean(keyword, this.slotByKeyword.keys())}`);
  }

  private error(problem: string): PyError {
    return new PyError('TypeError', `${this.name}() ${problem}`);
  }
}
