import { withoutBool } from '../arithmetic';
import { PyError, Unsupported } from '../errors';
import { isInt } from '../int';
import { checkTextLength } from '../limits';
import { PyObject, type Runtime, type Value } from '../object';
import { getAttribute, getItem, repr, requireNumber, str } from '../protocols';
import { PyComplex, PyFloat } from '../scalars';
import { andThen, type Outcome, settle, type Task } from '../task';
import { escapeNonAscii } from '../text';
import { typeName } from '../types';
import { formatInt, formatReal, formatText, parseSpec } from './spec';

export function format(rt: Runtime, value: Value, spec: string): Outcome<string> {
  if (value instanceof PyObject && value.formatsAsNumber?.()) {
    return andThen(requireNumber(rt, value), (number) => format(rt, number, spec));
  }
  if (spec === '') return str(rt, value);
  if (typeof value === 'string') return formatText(value, parseSpec(spec));
  if (value instanceof PyFloat) return formatReal(value.value, parseSpec(spec));
  if (value instanceof PyComplex) throw new Unsupported('formats for complex numbers');
  if (isInt(value) || typeof value === 'boolean') return formatInt(withoutBool(value), parseSpec(spec));
  throw new PyError('TypeError', `A value of type ${typeName(value)} takes no format such as '${spec}'.`);
}

/** `conversion` is the letter of `!r`, `!s` or `!a`. */
export function convert(rt: Runtime, value: Value, conversion: string): Outcome<string> {
  if (conversion === 's') return str(rt, value);
  if (conversion === 'r') return repr(rt, value);
  if (conversion === 'a') return andThen(repr(rt, value), escapeNonAscii);
  throw new PyError('ValueError', `!${conversion} is not a conversion. Use !r, !s or !a.`);
}

export function formatField(
  rt: Runtime,
  value: Value,
  conversion: string | undefined,
  spec: string,
): Outcome<string> {
  return andThen<Value, string>(conversion ? convert(rt, value, conversion) : value, (shown) =>
    format(rt, shown, spec),
  );
}

const PIECE =
  /\{\{|\}\}|\{([^{}!:.[]*)((?:\.\w+|\[[^\]]+\])*)(?:!([^]))?(?::((?:[^{}]|\{[^{}]*\})*))?\}|[{}]|[^{}]+/g;

/** `str.format`. */
export function* fillTemplate(rt: Runtime, template: string, args: Value, keywords: Value): Task<string> {
  let automatic = 0;
  let numbered = false;

  function* field(name: string, path: string): Task<Value> {
    const position = name === '' ? automatic++ : /^\d+$/.test(name) ? Number(name) : undefined;
    numbered ||= name !== '' && position !== undefined;
    if (numbered && automatic > 0) throw new PyError('ValueError', 'A template cannot mix {} with {0}.');
    let value = yield* settle(
      position === undefined ? getItem(rt, keywords, name) : getItem(rt, args, position),
    );
    for (const [, attribute, key] of path.matchAll(/\.(\w+)|\[([^\]]+)\]/g)) {
      const index = /^\d+$/.test(key) ? Number(key) : key;
      value = yield* settle(attribute ? getAttribute(rt, value, attribute) : getItem(rt, value, index));
    }
    return value;
  }

  function* fill(text: string): Task<string> {
    let result = '';
    for (const [piece, name, path, conversion, spec = ''] of text.matchAll(PIECE)) {
      if (piece === '{' || piece === '}')
        throw new PyError('ValueError', `This template has an unpaired ${piece}.`);
      if (name === undefined) result += /^[{}]/.test(piece) ? piece[0] : piece;
      else result += yield* settle(formatField(rt, yield* field(name, path), conversion, yield* fill(spec)));
      checkTextLength(result.length);
    }
    return result;
  }

  return yield* fill(template);
}
