import { parseModule, type StmtNode } from 'py-ast';
import { Unsupported } from '../errors';
import type { Source } from './source';
import { errorOffset, explainSyntaxError } from './syntax-errors';

/** The `-n` and `-r` of a `%timeit` line. */
export interface TimingOptions {
  readonly loops?: number;
  readonly runs?: number;
}

export interface Syntax {
  readonly body: StmtNode[];
  /** Each `%timeit` line is parsed as a function definition. These are their options, by where they start. */
  readonly timings: ReadonlyMap<number, TimingOptions>;
}

function timingOptions(command: string): TimingOptions {
  const count = (flag: string): number | undefined =>
    Number(new RegExp(`-${flag} *(\\d+)`).exec(command)?.[1]) || undefined;
  return { loops: count('n'), runs: count('r') };
}

export function parse(source: Source): Syntax {
  const timings = new Map<number, TimingOptions>();
  for (let { text } = source; ;) {
    try {
      return { body: parseModule(text).body, timings };
    } catch (error) {
      if (error instanceof RangeError) throw error;
      // Only the parser can tell a magic command from a line of a string or of a long expression.
      const start = errorOffset(error as Error, source);
      const startsLine = /^[ \t]*$/.test(text.slice(text.lastIndexOf('\n', start) + 1, start));
      const magic = startsLine && /^(?:%timeit (?: *-[nr] *\d+ )*|%%?\w+|!\w+)/.exec(text.slice(start))?.[0];
      if (!magic) throw explainSyntaxError(error as Error, source);
      const end = start + magic.length;
      if (!magic.startsWith('%timeit '))
        throw new Unsupported(`the command ${magic}`, source.range(start, end));
      const [unbuilt] = /^ *(-[a-z]\b|for\b|while\b|if\b)/.exec(text.slice(end)) ?? [];
      if (unbuilt)
        throw new Unsupported(`%timeit ${unbuilt.trim()}`, source.range(start, end + unbuilt.length));
      timings.set(start, timingOptions(magic));
      text = text.slice(0, start) + 'def _():'.padEnd(magic.length) + text.slice(end);
    }
  }
}
