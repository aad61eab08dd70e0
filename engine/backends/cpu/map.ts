import { arena } from '../../tensor/arena';
import { castElement, laneCast } from '../../tensor/cast';
import type { DType } from '../../tensor/dtype';
import { readElement, writeElement } from '../../tensor/element';
import {
  type ElementFunction,
  elementFunction,
  type ElementOp,
  type ValueOp,
} from '../../tensor/element-ops';
import { type LaneFunction, laneFunction, mayOverflowLanes } from '../../tensor/lane-ops';
import type { Tensor } from '../../tensor/tensor';
import { areSafeIntegers, leftLanes, loadLanes, rightLanes, storeLanes } from './lanes';
import { BLOCK, forEachRun, type Loops, reading, unorderedLoops, writing } from './loops';
import { copy } from './move';
import { copyByOffsets, copyRun } from './move-runs';

/** One operation in two forms: by the block where doubles are exact, and by the element elsewhere. */
interface Rule {
  readonly from: DType;
  readonly to: DType;
  readonly lanes: LaneFunction | undefined;
  readonly element: ElementFunction;
}

export function valueRule(op: ValueOp, from: DType, to: DType): Rule {
  return { from, to, lanes: laneFunction(op, from), element: elementFunction(op, from)! };
}

function castRule(from: DType, to: DType): Rule {
  const lanes = from.kind === 'complex' || to.kind === 'complex' ? undefined : laneCast(from, to);
  return { from, to, lanes, element: (value) => castElement(value, from, to) };
}

/** `out`, `left` and `right` are operands of `loops`. A unary rule has no `right`. */
export function applyRule(rule: Rule, loops: Loops, out: number, left: number, right?: number): void {
  const { from, to, lanes, element } = rule;
  const { steps } = loops.inner;
  const mayOverflow = mayOverflowLanes(to);

  function applyToLanes(addresses: readonly number[], count: number): boolean {
    if (!lanes || !loadLanes(leftLanes, from, addresses[left], steps[left], count)) return false;
    if (right !== undefined && !loadLanes(rightLanes, from, addresses[right], steps[right], count))
      return false;
    lanes(leftLanes, rightLanes, count);
    if (mayOverflow && !areSafeIntegers(leftLanes, count)) return false;
    storeLanes(leftLanes, to, addresses[out], steps[out], count);
    return true;
  }

  forEachRun(loops, BLOCK, (addresses, count) => {
    if (applyToLanes(addresses, count)) return;
    for (let i = 0; i < count; i++) {
      const a = readElement(from, addresses[left] + i * steps[left]);
      const b = right === undefined ? a : readElement(from, addresses[right] + i * steps[right]);
      writeElement(to, addresses[out] + i * steps[out], element(a, b));
    }
  });
}

/** Works on the sign bit alone, as NumPy does, so that a NaN keeps its other bits. */
function changeSigns(op: 'negative' | 'absolute', loops: Loops, { width }: DType): void {
  const [outStep, inputStep] = loops.inner.steps;
  const [keep, flip] = op === 'negative' ? [0xff, 0x80] : [0x7f, 0];
  const { u8 } = arena.views;
  forEachRun(loops, BLOCK, (addresses, count) => {
    copyRun(width, addresses[0], outStep, addresses[1], inputStep, count);
    for (let i = 0, top = addresses[0] + width - 1; i < count; i++, top += outStep)
      u8[top] = (u8[top] & keep) ^ flip;
  });
}

const [outOffsets, chosenOffsets] = [new Int32Array(BLOCK), new Int32Array(BLOCK)];

function choose(loops: Loops, condition: DType, { width }: DType): void {
  const { steps } = loops.inner;
  const outStep = steps[0] / width;
  forEachRun(loops, BLOCK, (addresses, count) => {
    loadLanes(leftLanes, condition, addresses[1], steps[1], count);
    for (let truth = 0; truth < 2; truth++) {
      const operand = 3 - truth;
      const step = steps[operand] / width;
      let chosen = 0;
      for (let i = 0; i < count; i++) {
        outOffsets[chosen] = i * outStep;
        chosenOffsets[chosen] = i * step;
        chosen += +(leftLanes[i] === truth);
      }
      copyByOffsets(width, addresses[0], outOffsets, addresses[operand], chosenOffsets, chosen);
    }
  });
}

export function map(op: ElementOp, inputs: readonly Tensor[], out: Tensor): void {
  const { dtype } = inputs[0];
  if (op === 'cast' && dtype === out.dtype) return copy(inputs[0], out);
  const loops = unorderedLoops(out.shape, [writing(out), ...inputs.map(reading)]);
  if (op === 'where') return choose(loops, dtype, out.dtype);
  if ((op === 'negative' || op === 'absolute') && dtype.kind === 'float')
    return changeSigns(op, loops, dtype);
  const rule = op === 'cast' ? castRule(dtype, out.dtype) : valueRule(op, dtype, out.dtype);
  applyRule(rule, loops, 0, 1, inputs.length > 1 ? 2 : undefined);
}
