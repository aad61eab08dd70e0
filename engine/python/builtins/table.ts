import './collections';
import './strings';
import { setAttribute } from '../attributes';
import { PyError, Unsupported } from '../errors';
import { builtinExceptions, isError } from '../exceptions';
import { convert, format } from '../formatting/format';
import { type Arguments, native } from '../native';
import { PyType, type Runtime, typeType, type Value } from '../object';
import { callTarget, getAttribute, length, repr, requireIndex, requireText, str } from '../protocols';
import { ELLIPSIS } from '../scalars';
import { PyTuple } from '../sequence';
import { andThen, settle, type Task } from '../task';
import { characterOf, characters } from '../text';
import * as types from '../types';
import { aggregateFunctions } from './aggregates';
import { iterationBuiltins } from './iteration';
import { numberFunctions } from './numbers';

function* print(rt: Runtime, [values, separator = null, end = null]: Arguments): Task<null> {
  const parts: string[] = [];
  for (const value of (values as PyTuple).items) parts.push(yield* settle(str(rt, value)));
  rt.host.print(parts.join(requireText(separator ?? ' ')) + requireText(end ?? '\n'));
  return null;
}

function isSubclass(type: PyType, classes: Value): boolean {
  if (classes instanceof PyTuple) return classes.items.some((one) => isSubclass(type, one));
  if (classes instanceof PyType) return classes === types.objectType || type.isSubtypeOf(classes);
  throw new PyError('TypeError', 'The second argument must be a type or a tuple of types.');
}

function* findAttribute(rt: Runtime, value: Value, name: Value): Task<Value | undefined> {
  try {
    return yield* settle(getAttribute(rt, value, requireText(name)));
  } catch (error) {
    if (isError(error, 'AttributeError')) return undefined;
    throw error;
  }
}

typeType.define({
  construct: native('type', 'object, bases?, dict?, /', (_rt, [value, bases]) => {
    if (bases !== undefined) throw new Unsupported('classes');
    return types.typeOf(value);
  }),
});

const functions = [
  native('print', '*values, sep?, end?, file!, flush?', print),
  native('len', 'object, /', (_rt, [value]) => length(value)),
  native('repr', 'object, /', (rt, [value]) => repr(rt, value)),
  native('ascii', 'object, /', (rt, [value]) => convert(rt, value, 'a')),
  native('format', 'value, spec?, /', (rt, [value, spec = '']) => format(rt, value, requireText(spec))),
  native('chr', 'number, /', (rt, [number]) => andThen(requireIndex(rt, number), characterOf)),
  native('ord', 'character, /', (_rt, [text]) => {
    if (characters(requireText(text)).length === 1) return (text as string).codePointAt(0)!;
    throw new PyError('TypeError', 'ord() takes a single character.');
  }),
  native('globals', '', (rt) => rt.globals),
  native(
    'callable',
    'object, /',
    (_rt, [value]) => value instanceof PyType || callTarget(value) !== undefined,
  ),
  native('isinstance', 'object, classes, /', (_rt, [value, classes]) =>
    isSubclass(types.typeOf(value), classes),
  ),
  native('issubclass', 'type, classes, /', (_rt, [type, classes]) => {
    if (type instanceof PyType) return isSubclass(type, classes);
    throw new PyError('TypeError', 'The first argument must be a type.');
  }),
  native('getattr', 'object, name, default?, /', (rt, [value, name, fallback]) =>
    fallback === undefined
      ? getAttribute(rt, value, requireText(name))
      : andThen(findAttribute(rt, value, name), (found) => (found === undefined ? fallback : found)),
  ),
  native('hasattr', 'object, name, /', (rt, [value, name]) =>
    andThen(findAttribute(rt, value, name), (found) => found !== undefined),
  ),
  native('setattr', 'object, name, value, /', (rt, [target, name, value]) =>
    andThen(setAttribute(rt, target, requireText(name), value), () => null),
  ),
];

const classes = [
  typeType,
  types.objectType,
  types.boolType,
  types.intType,
  types.floatType,
  types.complexType,
  types.strType,
  types.tupleType,
  types.listType,
  types.dictType,
  types.sliceType,
  types.rangeType,
];

export const builtins: ReadonlyMap<string, Value> = new Map<string, Value>([
  ['Ellipsis', ELLIPSIS],
  ...[functions, classes, numberFunctions, aggregateFunctions, iterationBuiltins, builtinExceptions]
    .flat()
    .map((member) => [member.name, member] as const),
]);
