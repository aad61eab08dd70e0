// Inner loops between the arena and lanes of doubles. Addresses and steps are in bytes.
// Each typed array has a loop of its own: one that met several kinds would run many times slower.
import { arena } from '../../tensor/arena';
import type { DType, DTypeName } from '../../tensor/dtype';
import { readElement, writeElement } from '../../tensor/element';
import { BLOCK } from './loops';

const TWO_32 = 2 ** 32;
/** A 64-bit integer whose high word is smaller than this is a safe integer. */
const SAFE_HIGH_WORD = 2 ** 21 - 1;

/** Scratch space, which any kernel may overwrite. */
export const [leftLanes, rightLanes] = [new Float64Array(BLOCK), new Float64Array(BLOCK)];

/** `at` and `step` count elements. A loader returns `false` if a lane cannot hold its element exactly. */
type LaneLoop = (lanes: Float64Array, at: number, step: number, count: number) => boolean | void;

function loadWordPairs(
  lanes: Float64Array,
  at: number,
  step: number,
  count: number,
  leastHigh: number,
): boolean {
  const { i32 } = arena.views;
  for (let i = 0, word = 2 * at; i < count; i++, word += 2 * step) {
    const high = i32[word + 1];
    if (high < leastHigh || high > SAFE_HIGH_WORD) return false;
    lanes[i] = high * TWO_32 + (i32[word] >>> 0);
  }
  return true;
}

const loaders: Partial<Record<DTypeName, LaneLoop>> = {
  bool(lanes, at, step, count) {
    const { u8 } = arena.views;
    for (let i = 0; i < count; i++, at += step) lanes[i] = +(u8[at] !== 0);
  },
  int8(lanes, at, step, count) {
    const { i8 } = arena.views;
    for (let i = 0; i < count; i++, at += step) lanes[i] = i8[at];
  },
  uint8(lanes, at, step, count) {
    const { u8 } = arena.views;
    for (let i = 0; i < count; i++, at += step) lanes[i] = u8[at];
  },
  int16(lanes, at, step, count) {
    const { i16 } = arena.views;
    for (let i = 0; i < count; i++, at += step) lanes[i] = i16[at];
  },
  uint16(lanes, at, step, count) {
    const { u16 } = arena.views;
    for (let i = 0; i < count; i++, at += step) lanes[i] = u16[at];
  },
  int32(lanes, at, step, count) {
    const { i32 } = arena.views;
    for (let i = 0; i < count; i++, at += step) lanes[i] = i32[at];
  },
  uint32(lanes, at, step, count) {
    const { u32 } = arena.views;
    for (let i = 0; i < count; i++, at += step) lanes[i] = u32[at];
  },
  int64: (lanes, at, step, count) => loadWordPairs(lanes, at, step, count, -SAFE_HIGH_WORD),
  uint64: (lanes, at, step, count) => loadWordPairs(lanes, at, step, count, 0),
  float32(lanes, at, step, count) {
    const { f32 } = arena.views;
    for (let i = 0; i < count; i++, at += step) lanes[i] = f32[at];
  },
  float64(lanes, at, step, count) {
    const { f64 } = arena.views;
    for (let i = 0; i < count; i++, at += step) lanes[i] = f64[at];
  },
};

const integerStorers: Record<number, LaneLoop> = {
  1(lanes, at, step, count) {
    const { u8 } = arena.views;
    for (let i = 0; i < count; i++, at += step) u8[at] = lanes[i];
  },
  2(lanes, at, step, count) {
    const { u16 } = arena.views;
    for (let i = 0; i < count; i++, at += step) u16[at] = lanes[i];
  },
  4(lanes, at, step, count) {
    const { i32 } = arena.views;
    for (let i = 0; i < count; i++, at += step) i32[at] = lanes[i];
  },
  8(lanes, at, step, count) {
    const { i32 } = arena.views;
    for (let i = 0, word = 2 * at; i < count; i++, word += 2 * step) {
      i32[word] = lanes[i];
      i32[word + 1] = Math.floor(lanes[i] / TWO_32);
    }
  },
};

const floatStorers: Record<number, LaneLoop> = {
  4(lanes, at, step, count) {
    const { f32 } = arena.views;
    for (let i = 0; i < count; i++, at += step) f32[at] = lanes[i];
  },
  8(lanes, at, step, count) {
    const { f64 } = arena.views;
    for (let i = 0; i < count; i++, at += step) f64[at] = lanes[i];
  },
};

/** Returns whether the lanes hold the elements exactly. If not, take the run an element at a time. */
export function loadLanes(
  lanes: Float64Array,
  dtype: DType,
  address: number,
  step: number,
  count: number,
): boolean {
  if (dtype.kind === 'complex') return false;
  const load = loaders[dtype.name];
  const distinct = step === 0 ? 1 : count;
  if (!load) for (let i = 0; i < distinct; i++) lanes[i] = readElement(dtype, address + i * step) as number;
  else if (load(lanes, address / dtype.width, step / dtype.width, distinct) === false) return false;
  if (distinct < count) lanes.fill(lanes[0], 1, count);
  return true;
}

/** Integers wrap and floats round. */
export function storeLanes(
  lanes: Float64Array,
  dtype: DType,
  address: number,
  step: number,
  count: number,
): void {
  const store = (dtype.kind === 'float' ? floatStorers : integerStorers)[dtype.width];
  if (store) store(lanes, address / dtype.width, step / dtype.width, count);
  else for (let i = 0; i < count; i++) writeElement(dtype, address + i * step, lanes[i]);
}

export function areSafeIntegers(lanes: Float64Array, count: number): boolean {
  for (let i = 0; i < count; i++) if (!(Math.abs(lanes[i]) <= Number.MAX_SAFE_INTEGER)) return false;
  return true;
}
