import type { DType, DTypeName } from '../../tensor/dtype';
import type { ElementOp } from '../../tensor/element-ops';
import type { Tensor } from '../../tensor/tensor';
import type { Program } from './frame.wgsl';
import type { Launcher } from './launcher';
import { floatPrograms, integerPrograms, where } from './map.wgsl';
import { copy } from './move';

/** The low word, then the high. */
const INFINITY_BITS: Partial<Record<DTypeName, readonly number[]>> = {
  float16: [0x7c00, 0],
  bfloat16: [0x7f80, 0],
  float32: [0x7f800000, 0],
  float64: [0, 0x7ff00000],
};

function programOf(op: ElementOp, from: DType, to: DType): Program | undefined {
  if (op === 'where') return where;
  if (from.kind === 'complex' || to.kind === 'complex') return undefined;
  if (from.kind !== 'float') return to.kind === 'float' ? undefined : integerPrograms[op];
  return op === 'cast' && to.kind !== 'bool' ? undefined : floatPrograms[op];
}

function isCopy(op: ElementOp, from: DType, to: DType): boolean {
  return op === 'cast' && from === to;
}

export function mapsExactly(op: ElementOp, from: DType, to: DType): boolean {
  return isCopy(op, from, to) || programOf(op, from, to) !== undefined;
}

export function map(launcher: Launcher, op: ElementOp, inputs: readonly Tensor[], out: Tensor): void {
  const [from, to] = [inputs[0].dtype, out.dtype];
  if (isCopy(op, from, to)) return copy(launcher, inputs[0], out);
  const isSigned = from.kind === 'int' || from.kind === 'float';
  launcher.launch({
    program: programOf(op, from, to)!,
    shape: out.shape,
    inputs: inputs.map((input) => launcher.reading(input)),
    output: launcher.writing(out),
    settings: [
      +isSigned,
      +(from.kind === 'bool'),
      +(to.kind === 'bool'),
      ...(INFINITY_BITS[from.name] ?? []),
    ],
  });
}
