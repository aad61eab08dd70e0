// Inner loops that move elements as integers, so that even a NaN keeps its bits.
// Addresses and steps are in bytes, and offsets are in elements.
import { arena } from '../../tensor/arena';
import type { Width } from '../../tensor/dtype';

/** Below this many bytes, a loop beats a call to `copyWithin`. */
const BLOCK_COPY_BYTES = 192;

function copyBytes(to: number, toStep: number, from: number, fromStep: number, count: number): void {
  const { u8 } = arena.views;
  for (let i = 0; i < count; i++, to += toStep, from += fromStep) u8[to] = u8[from];
}

function copyHalfWords(to: number, toStep: number, from: number, fromStep: number, count: number): void {
  const { u16 } = arena.views;
  for (let i = 0; i < count; i++, to += toStep, from += fromStep) u16[to] = u16[from];
}

function copyWords(to: number, toStep: number, from: number, fromStep: number, count: number): void {
  const { i32 } = arena.views;
  for (let i = 0; i < count; i++, to += toStep, from += fromStep) i32[to] = i32[from];
}

function copyWordPairs(to: number, toStep: number, from: number, fromStep: number, count: number): void {
  const { i32 } = arena.views;
  for (let i = 0; i < count; i++, to += toStep, from += fromStep) {
    i32[to] = i32[from];
    i32[to + 1] = i32[from + 1];
  }
}

/** Copies one element, then keeps doubling what is there. */
function fill(width: Width, to: number, from: number, bytes: number): void {
  const { u8 } = arena.views;
  u8.copyWithin(to, from, from + width);
  for (let done = width; done < bytes; done *= 2)
    u8.copyWithin(to + done, to, to + Math.min(done, bytes - done));
}

export function copyRun(
  width: Width,
  to: number,
  toStep: number,
  from: number,
  fromStep: number,
  count: number,
): void {
  const bytes = count * width;
  if (toStep === width && bytes >= BLOCK_COPY_BYTES) {
    if (fromStep === width) return void arena.views.u8.copyWithin(to, from, from + bytes);
    if (fromStep === 0) return fill(width, to, from, bytes);
  }
  if (width === 1) return copyBytes(to, toStep, from, fromStep, count);
  if (width === 2) return copyHalfWords(to / 2, toStep / 2, from / 2, fromStep / 2, count);
  if (width === 4) return copyWords(to / 4, toStep / 4, from / 4, fromStep / 4, count);
  for (let part = 0; part < width; part += 8) {
    copyWordPairs((to + part) / 4, toStep / 4, (from + part) / 4, fromStep / 4, count);
  }
}

/** `to[toOffsets[i]] = from[fromOffsets[i]]`, in order. */
export function copyByOffsets(
  width: Width,
  toAddress: number,
  toOffsets: Int32Array,
  fromAddress: number,
  fromOffsets: Int32Array,
  count: number,
): void {
  const { u8, u16, i32 } = arena.views;
  const unit = Math.min(width, 4);
  const to = toAddress / unit;
  const from = fromAddress / unit;
  if (width === 1) {
    for (let i = 0; i < count; i++) u8[to + toOffsets[i]] = u8[from + fromOffsets[i]];
  } else if (width === 2) {
    for (let i = 0; i < count; i++) u16[to + toOffsets[i]] = u16[from + fromOffsets[i]];
  } else if (width === 4) {
    for (let i = 0; i < count; i++) i32[to + toOffsets[i]] = i32[from + fromOffsets[i]];
  } else {
    const words = width / 4;
    for (let word = 0; word < words; word += 2) {
      for (let i = 0; i < count; i++) {
        const target = to + word + toOffsets[i] * words;
        const source = from + word + fromOffsets[i] * words;
        i32[target] = i32[source];
        i32[target + 1] = i32[source + 1];
      }
    }
  }
}

/** The offset that one index entry selects. A checked entry fits in its low word, whatever its dtype. */
export function lookUp(address: number, length: number, stride: number): number {
  const entry = arena.views.i32[address / 4];
  return (entry < 0 ? entry + length : entry) * stride;
}

/** `offsets[i] = earlier[i] + lookUp(address + i * step)` */
export function addLookups(
  offsets: Int32Array,
  earlier: Int32Array,
  address: number,
  step: number,
  length: number,
  stride: number,
  count: number,
): void {
  const { i32 } = arena.views;
  const words = step / 4;
  for (let i = 0, word = address / 4; i < count; i++, word += words) {
    const entry = i32[word];
    offsets[i] = earlier[i] + Math.imul(entry + ((entry >> 31) & length), stride);
  }
}
