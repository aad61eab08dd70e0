import { PyComplex as ParsedComplex } from 'py-ast';
import { Unsupported } from '../errors';
import { toInt } from '../int';
import type { Value } from '../object';
import { ELLIPSIS, PyComplex, PyFloat } from '../scalars';
import type { Node, Source } from './source';

const INTEGER = /^(?:[1-9](?:_?\d)*|0(?:_?0)*|0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+)$/i;
const FLOAT = /^(?=.*[.ej])(?:\d(?:_?\d)*)?(?:\.(?:\d(?:_?\d)*)?)?(?:e[+-]?\d(?:_?\d)*)?j?$/i;

/** The parser's value does not tell `1` from `1.0` or `...` from `'...'`, so the text decides. */
export function literalValue(node: Node<'Constant'>, source: Source): Value | Unsupported {
  const value: unknown = node.value;
  const { text, span } = source.snippet(node);
  if (value === null || typeof value === 'boolean') return value;
  if (text === '...') return ELLIPSIS;
  if (/^r?br?['"]/i.test(text)) return new Unsupported('bytes', span);
  if (typeof value === 'string') return stringValue(node, source);
  if (INTEGER.test(text)) return toInt(BigInt(text.replaceAll('_', '')));
  if (!FLOAT.test(text)) {
    const hint = /^0\d+$/.test(text) ? ' An integer cannot start with 0.' : '';
    throw source.invalid(node, `${text} is not a valid number.${hint}`);
  }
  const float = parseFloat(text.replaceAll('_', ''));
  return value instanceof ParsedComplex ? new PyComplex(0, float) : new PyFloat(float);
}

export function stringValue(node: Node<'Constant'>, source: Source): string | Unsupported {
  const { text, span } = source.snippet(node);
  return text.includes('\\N{') ? new Unsupported('\\N{...} escapes', span) : (node.value as string);
}
