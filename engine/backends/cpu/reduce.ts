import { castElement, fitNumber } from '../../tensor/cast';
import { type DType, dtypes, isInteger } from '../../tensor/dtype';
import { type Element, readElement, writeElement } from '../../tensor/element';
import { elementFunction } from '../../tensor/element-ops';
import { sizeOf } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import type { Reduction } from '../backend';
import { sumFloats } from './float-sum';
import { leftLanes, loadLanes } from './lanes';
import {
  BLOCK,
  counter,
  forEachRun,
  type Loops,
  memoryOrderLoops,
  type Operand,
  reading,
  rowMajorLoops,
  writing,
} from './loops';
import { applyRule, valueRule } from './map';
import { copy } from './move';
import { copyRun } from './move-runs';

const FOLDS = { sum: 'add', prod: 'multiply', min: 'minimum', max: 'maximum' } as const;

type Fold = (typeof FOLDS)[keyof typeof FOLDS];

/** `out` must be fresh, and so dense. */
function fill(out: Tensor, value: 0 | 1): void {
  const { dtype, size } = out;
  const { address } = writing(out);
  writeElement(dtype, address, castElement(value, dtypes.bool, dtype));
  copyRun(dtype.width, address, dtype.width, address, 0, size);
}

/** `out`, standing still along the axes that are reduced. */
function totalsOperand(input: Tensor, out: Tensor): Operand {
  const { address, strides } = writing(out);
  return { address, strides: input.shape.map((_, axis) => strides[axis] ?? 0) };
}

/** The first NaN, or else the first of the greatest lanes. A `sign` of -1 finds the least. */
function extremeLane(lanes: Float64Array, count: number, sign: number): number {
  let [position, best] = [0, -Infinity];
  for (let i = 0; i < count; i++) {
    const value = sign * lanes[i];
    if (value <= best) continue;
    if (Number.isNaN(value)) return i;
    position = i;
    best = value;
  }
  return position;
}

/** `undefined` if a double cannot hold the sum exactly. */
function integerSum(lanes: Float64Array, count: number): number | undefined {
  let [sum, magnitude] = [0, 0];
  for (let i = 0; i < count; i++) {
    sum += lanes[i];
    magnitude += Math.abs(lanes[i]);
  }
  return Number.isSafeInteger(magnitude) ? sum : undefined;
}

/** Folds a run to one element, if that can be done in lanes and its order does not matter. */
function foldLanes(
  fold: Fold,
  dtype: DType,
  address: number,
  step: number,
  count: number,
): Element | undefined {
  const picksOne = fold === 'minimum' || fold === 'maximum' || dtype.kind === 'bool';
  if (!picksOne && !(fold === 'add' && isInteger(dtype))) return undefined;
  if (!loadLanes(leftLanes, dtype, address, step, count)) return undefined;
  if (picksOne)
    return leftLanes[extremeLane(leftLanes, count, fold === 'maximum' || fold === 'add' ? 1 : -1)];
  const sum = integerSum(leftLanes, count);
  return sum === undefined ? undefined : fitNumber(sum, dtype);
}

function foldRuns(fold: Fold, loops: Loops, dtype: DType): void {
  const [step] = loops.inner.steps;
  // Along a run, NumPy keeps a float16 total in float32.
  const combine = elementFunction(fold, dtype === dtypes.float16 ? dtypes.float32 : dtype)!;
  forEachRun(loops, Infinity, (addresses, length) => {
    let total = readElement(dtype, addresses[1]);
    for (let done = 0; done < length; done += BLOCK) {
      const address = addresses[0] + done * step;
      const count = Math.min(BLOCK, length - done);
      const folded = foldLanes(fold, dtype, address, step, count);
      if (folded !== undefined) total = combine(total, folded);
      else for (let i = 0; i < count; i++) total = combine(total, readElement(dtype, address + i * step));
    }
    writeElement(dtype, addresses[1], total);
  });
}

function findExtremes(sign: 1 | -1, input: Tensor, out: Tensor): void {
  const { dtype, shape } = input;
  if (sizeOf(shape.slice(out.rank)) === 1) return fill(out, 0);
  const loops = rowMajorLoops(shape, [reading(input), totalsOperand(input, out), counter(shape, out.rank)]);
  const [step] = loops.inner.steps;
  const isNan = elementFunction('isNan', dtype)!;
  const beats = elementFunction(sign > 0 ? 'greater' : 'less', dtype)!;
  let best: Element = 0;

  function consider(value: Element, position: number, address: number): void {
    if (position > 0 && !beats(value, best) && (isNan(best, 0) || !isNan(value, 0))) return;
    best = value;
    writeElement(out.dtype, address, position);
  }

  forEachRun(loops, BLOCK, ([address, target, first], count) => {
    if (loadLanes(leftLanes, dtype, address, step, count)) {
      const lane = extremeLane(leftLanes, count, sign);
      if (first === 0) consider(leftLanes[0], 0, target);
      consider(leftLanes[lane], first + lane, target);
    } else {
      for (let i = 0; i < count; i++) consider(readElement(dtype, address + i * step), first + i, target);
    }
  });
}

export function reduce(op: Reduction, input: Tensor, out: Tensor): void {
  if (out.size === 0) return;
  if (op === 'argmin' || op === 'argmax') return findExtremes(op === 'argmax' ? 1 : -1, input, out);
  const { dtype, layout } = input;
  if (op === 'sum' || op === 'prod') fill(out, op === 'sum' ? 0 : 1);
  else
    copy(input.withLayout({ ...layout, shape: out.shape, strides: layout.strides.slice(0, out.rank) }), out);
  if (input.size === 0) return;

  const loops = memoryOrderLoops(input.shape, [reading(input), totalsOperand(input, out)]);
  const isPairwise =
    op === 'sum' && (dtype.kind === 'float' || dtype.kind === 'complex') && dtype !== dtypes.bfloat16;
  if (loops.inner.steps[1] !== 0) applyRule(valueRule(FOLDS[op], dtype, dtype), loops, 1, 1, 0);
  else if (isPairwise) sumFloats(loops, dtype);
  else foldRuns(FOLDS[op], loops, dtype);
}
