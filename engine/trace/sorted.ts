export type Keys = Uint32Array | Float64Array;

/** The first of `0 … count` at which `reached`, which never turns false again, is true. */
export function firstWhere(count: number, reached: (position: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Room for `count` whole numbers below `limit`. */
export function allocateKeys(count: number, limit: number): Keys {
  return limit <= 2 ** 32 ? new Uint32Array(count) : new Float64Array(count);
}

function isAscending(keys: Keys): boolean {
  for (let i = 1; i < keys.length; i++) if (keys[i] < keys[i - 1]) return false;
  return true;
}

const RADIX = 4096;

/**
 * A stable radix sort of whole numbers below `limit`, which may overwrite `keys`.
 * `order` gives each sorted key's old position, and is absent if none moved, as for a mask.
 */
export function sortKeys(keys: Keys, limit: number): { keys: Keys; order?: Uint32Array } {
  if (isAscending(keys)) return { keys };
  const count = keys.length;
  let [order, nextOrder] = [new Uint32Array(count), new Uint32Array(count)];
  let nextKeys = allocateKeys(count, limit);
  for (let i = 0; i < count; i++) order[i] = i;
  for (let unit = 1; unit < limit; unit *= RADIX) {
    // `&` keeps the low bits of any safe integer, and `unit` is a power of two, so this is exact.
    const digitOf = (key: number): number => (key / unit) & (RADIX - 1);
    const slots = new Uint32Array(RADIX + 1);
    for (let i = 0; i < count; i++) slots[digitOf(keys[i]) + 1]++;
    for (let digit = 1; digit < RADIX; digit++) slots[digit] += slots[digit - 1];
    for (let i = 0; i < count; i++) {
      const slot = slots[digitOf(keys[i])]++;
      nextKeys[slot] = keys[i];
      nextOrder[slot] = order[i];
    }
    [keys, nextKeys, order, nextOrder] = [nextKeys, keys, nextOrder, order];
  }
  return { keys, order };
}
