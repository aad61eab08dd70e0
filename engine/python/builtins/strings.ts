import { PyError } from '../errors';
import { fillTemplate } from '../formatting/format';
import { pad } from '../formatting/spec';
import { checkItemCount, MAX_ITEMS } from '../limits';
import { type Arguments, method, native, type NativeFunction } from '../native';
import type { Runtime, Value } from '../object';
import { collect, requireIndex, requireText, str } from '../protocols';
import { REAL_ATTRIBUTES } from '../real-names';
import { PyList, PyTuple } from '../sequence';
import { andThen, type Outcome } from '../task';
import { characters, joinText, substring, textRepr } from '../text';
import { strType } from '../types';

function isSpace(character: string): boolean {
  return /\p{White_Space}/u.test(character);
}

function textMethod(
  name: string,
  signature: string,
  body: (self: string, args: Arguments, rt: Runtime) => Outcome<Value>,
): NativeFunction {
  return method(name, signature, (rt, self: string, args) => body(self, args, rt));
}

function withCount(rt: Runtime, count: Value, body: (count: number) => Value): Outcome<Value> {
  return andThen(requireIndex(rt, count), (value) => body(Number(value)));
}

function strip(text: string, unwanted: Value, front: boolean, back: boolean): string {
  const all = characters(text);
  const goes = (one: string): boolean =>
    unwanted === null ? isSpace(one) : requireText(unwanted).includes(one);
  let [start, end] = [0, all.length];
  while (front && start < end && goes(all[start])) start++;
  while (back && start < end && goes(all[end - 1])) end--;
  return substring(text, start, end);
}

/** The last part keeps whatever is left after `limit` cuts. A negative limit is none. */
function cut(text: string, separator: string, limit: number): string[] {
  if (separator === '') checkItemCount(text.length);
  const parts = separator === '' ? ['', ...text, ''] : text.split(separator, MAX_ITEMS + 1);
  checkItemCount(parts.length);
  return limit < 0 || limit >= parts.length
    ? parts
    : [...parts.slice(0, limit), parts.slice(limit).join(separator)];
}

function words(text: string, limit: number): string[] {
  const found: string[] = [];
  for (const { 0: word, index } of text.matchAll(/\P{White_Space}+/gu)) {
    if (found.length === limit) return [...found, text.slice(index)];
    checkItemCount(found.push(word));
  }
  return found;
}

function requireSeparator(value: Value): string {
  if (value === '') throw new PyError('ValueError', 'The separator cannot be empty.');
  return requireText(value);
}

function find(text: string, wanted: Value): number {
  const at = text.indexOf(requireText(wanted));
  return at < 0 ? at : characters(text.slice(0, at)).length;
}

function justify(name: string, align: string): NativeFunction {
  return textMethod(name, 'width, fillchar?, /', (self, [size, fill = ' '], rt) => {
    if (characters(requireText(fill)).length !== 1)
      throw new PyError('TypeError', 'The fill must be one character.');
    return withCount(rt, size, (width) => pad(self, width, align, fill as string));
  });
}

function affixTest(name: string, has: (text: string, affix: string) => boolean): NativeFunction {
  return textMethod(name, 'affix, start!, end!, /', (self, [affix]) =>
    (affix instanceof PyTuple ? affix.items : [affix]).some((one) => has(self, requireText(one))),
  );
}

strType.define({
  realNames: REAL_ATTRIBUTES.str,
  construct: native('str', 'object?, encoding!, errors!', (rt, [value = '']) => str(rt, value)),
  methods: [
    textMethod('format', '*args, **keywords', (self, [args, keywords], rt) =>
      fillTemplate(rt, self, args, keywords),
    ),
    textMethod('join', 'iterable, /', function* (self, [iterable], rt) {
      return joinText((yield* collect(rt, iterable)).map(requireText), self);
    }),
    textMethod('split', 'sep?, maxsplit?', (self, [separator = null, most = -1], rt) =>
      withCount(rt, most, (limit) => {
        return new PyList(
          separator === null ? words(self, limit) : cut(self, requireSeparator(separator), limit),
        );
      }),
    ),
    textMethod('splitlines', 'keepends!', (self) => {
      const lines = self.split(/\r\n|[\n\r\v\f\x85\u2028\u2029]/, MAX_ITEMS + 1);
      checkItemCount(lines.length);
      return new PyList(lines.at(-1) === '' ? lines.slice(0, -1) : lines);
    }),
    textMethod('partition', 'sep, /', (self, [separator]) => {
      const [before, after] = cut(self, requireSeparator(separator), 1);
      return new PyTuple(after === undefined ? [self, '', ''] : [before, separator, after]);
    }),
    textMethod('replace', 'old, new, /, count?', (self, [old, replacement, most = -1], rt) =>
      withCount(rt, most, (limit) => joinText(cut(self, requireText(old), limit), requireText(replacement))),
    ),
    textMethod('strip', 'chars?, /', (self, [unwanted = null]) => strip(self, unwanted, true, true)),
    textMethod('lstrip', 'chars?, /', (self, [unwanted = null]) => strip(self, unwanted, true, false)),
    textMethod('rstrip', 'chars?, /', (self, [unwanted = null]) => strip(self, unwanted, false, true)),
    textMethod('removeprefix', 'prefix, /', (self, [prefix]) =>
      self.startsWith(requireText(prefix)) ? self.slice((prefix as string).length) : self,
    ),
    textMethod('removesuffix', 'suffix, /', (self, [suffix]) =>
      self.endsWith(requireText(suffix)) ? self.slice(0, self.length - (suffix as string).length) : self,
    ),
    textMethod('upper', '', (self) => self.toUpperCase()),
    textMethod('lower', '', (self) => self.toLowerCase()),
    textMethod('isalpha', '', (self) => /^\p{L}+$/u.test(self)),
    textMethod('isdecimal', '', (self) => /^\p{Nd}+$/u.test(self)),
    textMethod('isspace', '', (self) => self !== '' && Array.from(self).every(isSpace)),
    textMethod(
      'count',
      'sub, start!, end!, /',
      (self, [wanted]) => cut(self, requireText(wanted), -1).length - 1,
    ),
    textMethod('find', 'sub, start!, end!, /', (self, [wanted]) => find(self, wanted)),
    textMethod('index', 'sub, start!, end!, /', (self, [wanted]) => {
      const position = find(self, wanted);
      if (position < 0)
        throw new PyError('ValueError', `${textRepr(wanted as string)} is not in this string.`);
      return position;
    }),
    textMethod('zfill', 'width, /', (self, [size], rt) => {
      const [sign] = /^[+-]?/.exec(self)!;
      return withCount(rt, size, (width) => pad(self.slice(sign.length), width, '=', '0', sign));
    }),
    affixTest('startswith', (text, affix) => text.startsWith(affix)),
    affixTest('endswith', (text, affix) => text.endsWith(affix)),
    justify('ljust', '<'),
    justify('rjust', '>'),
  ],
});
