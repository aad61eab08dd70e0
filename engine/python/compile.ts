import { compileModule } from './compiler/statements';
import { PyError } from './errors';
import type { Code } from './execution/code';
import { parse } from './syntax/parse';
import { Source } from './syntax/source';

/** `origin` names the cell or file in spans. Throws a `Failure` if the text is not valid Python. */
export function compile(text: string, origin: string): Code {
  const source = new Source(text, origin);
  try {
    return compileModule(parse(source), source);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new PyError('SyntaxError', 'This code is nested too deeply.', source.range(0, text.length));
  }
}
