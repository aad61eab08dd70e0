import { PyError } from './errors';
import type { Int } from './object';

// Each is well short of the size at which a JavaScript engine crashes or stops answering.
export const MAX_ITEMS = 2 ** 24;
const MAX_CHARACTERS = 2 ** 28;
const MAX_INT_BITS = 2 ** 23;
export const MAX_CALL_DEPTH = 1000;
/** CPython's own limit on converting between an int and decimal text. */
export const MAX_INT_DIGITS = 4300;

function check(size: Int, limit: number, what: string, unit: string): void {
  if (size <= limit) return;
  throw new PyError('MemoryError', `This ${what} would need ${size} ${unit}, and the limit is ${limit}.`);
}

export function checkItemCount(count: Int): void {
  check(count, MAX_ITEMS, 'collection', 'items');
}

export function checkTextLength(length: Int): void {
  check(length, MAX_CHARACTERS, 'string', 'characters');
}

export function checkIntBits(bits: number): void {
  check(Math.ceil(bits), MAX_INT_BITS, 'integer', 'bits');
}

/** Turns the JavaScript engine's own exhaustion into the Python error for it, and leaves any other error alone. */
export function translateExhaustion(error: unknown): unknown {
  if (!(error instanceof Error) || !['RangeError', 'InternalError'].includes(error.name)) return error;
  if (/call stack|too much recursion/i.test(error.message)) {
    return new PyError('RecursionError', 'This is nested too deeply.');
  }
  if (/string length|allocation size overflow/i.test(error.message)) {
    return new PyError('MemoryError', 'This string would be too long.');
  }
  return error;
}
