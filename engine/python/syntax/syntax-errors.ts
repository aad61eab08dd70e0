import { PyError } from '../errors';
import type { Source } from './source';

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
/** Comments and whole strings, to be skipped, then the brackets and stray quotes between them. */
const PUNCTUATION =
  /#.*|"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"""|'''|"(?:\\[^]|[^\\"\n])*"|'(?:\\[^]|[^\\'\n])*'|[()[\]{}"']/g;

const REWORDINGS: [RegExp, string, string][] = [
  [/^unexpected indent/i, 'IndentationError', 'This line is indented, but the line above starts no block.'],
  [
    /^Expected indented block/,
    'IndentationError',
    'A line that ends in ":" needs an indented block below it.',
  ],
  [/^Indentation error/, 'IndentationError', 'The indentation of this line matches no block above it.'],
  [/^cannot assign/i, 'SyntaxError', 'Only a name, a subscript or an attribute can be assigned to.'],
  [/^Unexpected token in expression/, 'SyntaxError', 'A value is missing here.'],
  [
    /^invalid syntax|^Expected '[)\]}]'/,
    'SyntaxError',
    'Python did not expect this here. Is a comma or an operator missing?',
  ],
  [/^Cannot convert/, 'SyntaxError', 'This is not a valid number.'],
];

/** The parser stops where it gives up, which can be far from the bracket or quote that was left open. */
function unbalanced(source: Source): PyError | undefined {
  const open: RegExpExecArray[] = [];
  const blame = ({ index, 0: mark }: RegExpExecArray, message: string): PyError =>
    new PyError('SyntaxError', message, source.range(index, index + mark.length));
  for (const match of source.text.matchAll(PUNCTUATION)) {
    const [mark] = match;
    if (/^("|'|"""|''')$/.test(mark)) return blame(match, `This string has no closing ${mark}.`);
    if (/^[([{]$/.test(mark)) open.push(match);
    if (!/^[)\]}]$/.test(mark)) continue;
    const opener = open.pop()?.[0];
    if (!opener) return blame(match, `This ${mark} closes nothing.`);
    if (CLOSERS[opener] !== mark)
      return blame(match, `The last ${opener} needs a ${CLOSERS[opener]}, not ${mark}.`);
  }
  const last = open.pop();
  return last && blame(last, `This ${last[0]} has no closing ${CLOSERS[last[0]]}.`);
}

/** The parser gives positions only in the text of some errors. */
export function errorOffset({ message }: Error, source: Source): number {
  const [, line = 1, column = 0] = / at line (\d+)(?:, column (\d+))?/.exec(message) ?? [];
  return source.offset(Number(line), Number(column));
}

/** Pasted code brings characters that look like spaces, quotes or minus signs. */
function strayCharacter({ message }: Error, source: Source): PyError | undefined {
  const [, character, line] = /^Unexpected character '(.+)' at line (\d+)/su.exec(message) ?? [];
  if (!character) return undefined;
  const start = source.text.indexOf(character, source.offset(Number(line), 0));
  const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  const span = source.range(start, start + character.length);
  return new PyError('SyntaxError', `The character '${character}' (U+${code}) is not part of Python.`, span);
}

export function explainSyntaxError(error: Error, source: Source): PyError {
  const { text } = source;
  const offset = errorOffset(error, source);
  const token = /^[^\S\n]*(\w+|\S)/.exec(text.slice(offset));
  // At the end of a line there is nothing to underline, so the last character stands in.
  const end = token ? offset + token[0].length : text.slice(0, offset).trimEnd().length;
  const span = source.range(Math.max(0, end - (token?.[1].length ?? 1)), end);
  const wording = error.message.replace(/ at line \d+.*/, '');
  const [, type, message] = REWORDINGS.find(([pattern]) => pattern.test(wording)) ?? [
    undefined,
    'SyntaxError',
    `${wording[0].toUpperCase()}${wording.slice(1)}.`,
  ];
  if (type === 'IndentationError') return new PyError(type, message, span, ['SyntaxError']);
  return strayCharacter(error, source) ?? unbalanced(source) ?? new PyError(type, message, span);
}
