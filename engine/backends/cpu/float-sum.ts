// Float addition is not associative, so a sum matches NumPy's only if it adds in NumPy's order.
import { arena } from '../../tensor/arena';
import { type DType, realPart } from '../../tensor/dtype';
import { readElement, writeElement } from '../../tensor/element';
import { roundIf } from '../../tensor/lane-ops';
import { leftLanes, loadLanes } from './lanes';
import { forEachRun, type Loops } from './loops';
import { copyRun } from './move-runs';

/** The elements in NumPy's iteration buffer. */
const BUFFER = 8192;
/** A stretch is halved until each running total has at most this many terms. */
const TERMS_PER_TOTAL = 16;

/** Adds up the lanes in `totals` interleaved running totals, which then meet in pairs. */
function sumLanes(lanes: Float64Array, count: number, totals: number, single: boolean): number {
  const whole = count - (count % totals);
  for (let i = totals; i < whole; i++) lanes[i] = roundIf(single, lanes[i - totals] + lanes[i]);
  let sum = -0;
  if (whole > 0) {
    for (let gap = 1; gap < totals; gap *= 2) {
      for (let i = whole - totals; i < whole; i += 2 * gap)
        lanes[i] = roundIf(single, lanes[i] + lanes[i + gap]);
    }
    sum = lanes[whole - totals];
  }
  for (let i = whole; i < count; i++) sum = roundIf(single, sum + lanes[i]);
  return sum;
}

function pairwiseSum(dtype: DType, address: number, step: number, count: number, totals: number): number {
  const single = dtype.width < 8;
  if (count <= TERMS_PER_TOTAL * totals) {
    loadLanes(leftLanes, dtype, address, step, count);
    return sumLanes(leftLanes, count, totals, single);
  }
  const half = Math.floor(count / (2 * totals)) * totals;
  const first = pairwiseSum(dtype, address, step, half, totals);
  return roundIf(single, first + pairwiseSum(dtype, address + half * step, step, count - half, totals));
}

function addRun(dtype: DType, out: number, address: number, step: number, count: number): void {
  const part = realPart(dtype);
  const totals = part === dtype ? 8 : 4;
  for (let offset = 0; offset < dtype.width; offset += part.width) {
    const sum = pairwiseSum(part, address + offset, step, count, totals);
    writeElement(
      part,
      out + offset,
      roundIf(part.width < 8, (readElement(part, out + offset) as number) + sum),
    );
  }
}

/** NumPy joins short runs in its buffer: `batch` elements at a time, starting afresh after each `period`. */
function bufferingOf({ outer, rows, inner }: Loops): { batch: number; period: number } {
  let [core, period] = [inner.length, inner.length];
  if (2 * core > BUFFER) return { batch: core, period };
  for (const { length, steps } of [...outer, rows].reverse()) {
    if (steps[1] !== 0 || period >= BUFFER) break;
    [core, period] = [period, period * length];
  }
  return { batch: Math.min(period, core * Math.floor(BUFFER / core)), period };
}

/** The operands of `loops` are the input and the totals, and its inner axis is one that is summed. */
export function sumFloats(loops: Loops, dtype: DType): void {
  const { width } = dtype;
  const [step] = loops.inner.steps;
  const { batch, period } = bufferingOf(loops);
  if (batch === loops.inner.length) {
    return forEachRun(loops, Infinity, (addresses, count) =>
      addRun(dtype, addresses[1], addresses[0], step, count),
    );
  }
  const buffer = arena.allocate(batch * width);
  let [held, seen] = [0, 0];
  forEachRun(loops, Infinity, (addresses, count) => {
    copyRun(width, buffer + held * width, width, addresses[0], step, count);
    held += count;
    seen += count;
    if (held < batch && seen % period !== 0) return;
    addRun(dtype, addresses[1], buffer, width, held);
    held = 0;
  });
  arena.free(buffer, batch * width);
}
