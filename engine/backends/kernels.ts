import type { Addresses } from '../tensor/index-map';
import type { Layout } from '../tensor/layout';
import type { Tensor } from '../tensor/tensor';
import type { Kernel } from './backend';

function tensorsBehind({ base, lookups }: Addresses): Tensor[] {
  return [base, ...lookups.map(({ index }) => index)];
}

/** Every tensor that a kernel reads or writes. */
export function tensorsOf(kernel: Kernel): Tensor[] {
  switch (kernel.kind) {
    case 'gather':
      return [...tensorsBehind(kernel.from), kernel.out];
    case 'scatter':
      return [...tensorsBehind(kernel.to), kernel.value];
    case 'bounds':
      return [kernel.index, kernel.out];
    case 'count':
    case 'compact':
      return [kernel.mask, kernel.out];
    case 'map':
      return [...kernel.inputs, kernel.out];
    case 'reduce':
      return [kernel.input, kernel.out];
  }
}

/** How many elements a kernel visits. */
export function workOf(kernel: Kernel): number {
  return tensorsOf(kernel)[0].size;
}

/** False only if no two coordinates share an element. */
export function mayRepeat({ shape, strides }: Layout): boolean {
  const axes = shape
    .map((length, axis) => ({ length, stride: Math.abs(strides[axis]) }))
    .filter(({ length }) => length > 1)
    .sort((a, b) => a.stride - b.stride);
  let reach = 0;
  return axes.some(({ length, stride }) => {
    const collides = stride <= reach;
    reach += stride * (length - 1);
    return collides;
  });
}

/** Whether the order of a scatter's writes may matter. */
export function mayCollide({ base, lookups }: Addresses): boolean {
  return lookups.length > 0 || mayRepeat(base.layout);
}
