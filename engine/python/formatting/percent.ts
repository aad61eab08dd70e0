import { realValue, withoutBool } from '../arithmetic';
import { PyDict } from '../dict';
import { PyError } from '../errors';
import { floatToInt } from '../float';
import { checkTextLength } from '../limits';
import { PyObject, type Runtime, type Value } from '../object';
import { getItem, requireIndex, requireNumber } from '../protocols';
import { PyComplex, PyFloat } from '../scalars';
import { PyTuple } from '../sequence';
import { settle, type Task } from '../task';
import { characterOf, characters, substring } from '../text';
import { convert } from './format';
import { formatInt, formatReal, pad, parseSpec } from './spec';

const PIECE = /%(?:\(([^)]*)\))?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?([^]?)|[^%]+/g;

function* formatOne(
  rt: Runtime,
  value: Value,
  type: string,
  flags: string,
  width: number,
  precision: number | undefined,
): Task<string> {
  const left = flags.includes('-') || width < 0;
  const padded = (text: string): string => pad(text, Math.abs(width), left ? '<' : '>');
  if (/[sra]/.test(type)) return padded(substring(yield* settle(convert(rt, value, type)), 0, precision));
  if (type === 'c') {
    const isCharacter = typeof value === 'string' && characters(value).length === 1;
    return padded(isCharacter ? value : characterOf(yield* settle(requireIndex(rt, value))));
  }
  if (!/[diuoxXeEfFgG]/.test(type)) throw new PyError('ValueError', `%${type} is not a valid format.`);
  const [sign, alternate, zero] = [
    /\+/.exec(flags) ?? / /.exec(flags),
    /#/.exec(flags),
    !left && /0/.exec(flags),
  ];
  const options = [sign, alternate, zero].map((flag) => (flag ? flag[0] : '')).join('');
  const spec = parseSpec(`${left ? '<' : ''}${options}${Math.abs(width) || ''}${type.replace(/[iu]/, 'd')}`);
  const number = yield* settle(/[oxX]/.test(type) ? requireIndex(rt, value) : requireNumber(rt, value));
  if (number instanceof PyComplex) throw new PyError('TypeError', `%${type} needs a real number.`);
  if (/[efg]/i.test(type)) return formatReal(realValue(number), { ...spec, precision });
  return formatInt(
    number instanceof PyFloat ? floatToInt(number.value) : withoutBool(number),
    spec,
    precision,
  );
}

export function* percentFormat(rt: Runtime, template: string, given: Value): Task<string> {
  const values = given instanceof PyTuple ? given.items : [given];
  let used = 0;
  let result = '';

  function take(): Value {
    if (used < values.length) return values[used++];
    throw new PyError('TypeError', 'The template has more % fields than there are values.');
  }

  function* size(text: string): Task<number> {
    return Number(text === '*' ? yield* settle(requireIndex(rt, take())) : text);
  }

  for (const [piece, key, flags, widthText, precisionText, type] of template.matchAll(PIECE)) {
    if (type === undefined || piece === '%%') {
      result += piece.replace('%%', '%');
      continue;
    }
    if (key !== undefined && !(given instanceof PyDict))
      throw new PyError('TypeError', `%(${key}) needs a dict.`);
    const width = yield* size(widthText);
    const precision = precisionText === undefined ? undefined : Math.max(0, yield* size(precisionText));
    const value = key === undefined ? take() : yield* settle(getItem(rt, given, key));
    result += yield* formatOne(rt, value, type, flags, width, precision);
    checkTextLength(result.length);
  }
  // Anything with items counts as a mapping, whose entries need not be used.
  const isMapping = given instanceof PyObject && given.getItem && !(given instanceof PyTuple);
  if (used < values.length && !isMapping)
    throw new PyError('TypeError', 'There are more values than % fields.');
  return result;
}
