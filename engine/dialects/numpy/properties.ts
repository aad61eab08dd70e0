import { full, scalarTensor } from '../../ops/creation';
import { PyError, Unsupported } from '../../python/errors';
import type { Runtime, Value } from '../../python/object';
import { type Outcome, settle, type Task } from '../../python/task';
import { ELLIPSIS, PyTuple, toInt } from '../../python/values';
import { realPart } from '../../tensor/dtype';
import { Tensor } from '../../tensor/tensor';
import { executorOf } from '../dialect';
import { asArray } from './conversion';
import { dtypeObject } from './dtype-objects';
import { Flags } from './flags';
import { matrixTranspose, transpose } from './functions/reordering';
import { copyOrder } from './memory-order';
import { NdArray } from './objects';

/** A view of the real (0) or imaginary (1) parts of a complex array. */
function complexPart(array: NdArray, part: 0 | 1): NdArray {
  const { storage, layout, dtype } = array.tensor;
  const strides = layout.strides.map((stride) => 2 * stride);
  return array.view(
    new Tensor(storage, { ...layout, strides, offset: 2 * layout.offset + part }, realPart(dtype)),
  );
}

function* imaginaryPart(rt: Runtime, array: NdArray): Task<NdArray> {
  if (array.dtype.kind === 'complex') return complexPart(array, 1);
  const executor = executorOf(rt);
  const zero = scalarTensor(executor, array.dtype, 0);
  const zeros = NdArray.owning(yield* full(executor, zero, array.shape, copyOrder('A', array.tensor.layout)));
  zeros.writeable = false;
  return zeros;
}

/** In bytes. A huge slice step overflows them, as it does in NumPy. */
function strides({ tensor, dtype }: NdArray): PyTuple {
  return new PyTuple(
    tensor.layout.strides.map((stride) => toInt(BigInt.asIntN(64, BigInt(stride) * BigInt(dtype.width)))),
  );
}

export const arrayProperties: Record<string, (rt: Runtime, array: NdArray) => Outcome<Value>> = {
  shape: (_, { shape }) => new PyTuple([...shape]),
  ndim: (_, { shape }) => shape.length,
  size: (_, { tensor }) => toInt(BigInt(tensor.size)),
  dtype: (_, { dtype }) => dtypeObject(dtype),
  itemsize: (_, { dtype }) => dtype.width,
  nbytes: (_, { tensor, dtype }) => toInt(BigInt(tensor.size * dtype.width)),
  strides: (_, array) => strides(array),
  base: (_, { base }) => base ?? null,
  flags: (_, array) => new Flags(array),
  T: (rt, array) => transpose(rt, array),
  mT: (rt, array) => matrixTranspose(rt, array),
  real: (_, array) => (array.dtype.kind === 'complex' ? complexPart(array, 0) : array),
  imag: imaginaryPart,
};

/** Returns false for an attribute that NumPy does not let one set. */
export function* setProperty(rt: Runtime, array: NdArray, name: string, value: Value): Task<boolean> {
  if (['shape', 'strides', 'dtype', 'flat'].includes(name))
    throw new Unsupported(`assigning to an array's .${name}`);
  if (name !== 'real' && name !== 'imag') return false;
  if (name === 'imag' && array.dtype.kind !== 'complex') {
    throw new PyError('TypeError', `An array of ${array.dtype.name} has no imaginary part to set.`);
  }
  const part = (yield* settle(arrayProperties[name](rt, array))) as NdArray;
  yield* settle(part.setItem(rt, ELLIPSIS, yield* asArray(rt, value)));
  return true;
}
