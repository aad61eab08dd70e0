import type { Task } from '../../python/task';
import type { Backend, Kernel } from '../backend';
import { tensorsOf } from '../kernels';
import { map } from './map';
import { gather, scatter } from './move';
import { reduce } from './reduce';
import { checkBounds, compact, countTrue } from './scan';

function compute(kernel: Kernel): void {
  switch (kernel.kind) {
    case 'gather':
      return gather(kernel.from, kernel.out);
    case 'scatter':
      return scatter(kernel.to, kernel.value, kernel.combine);
    case 'bounds':
      return checkBounds(kernel.index, kernel.length, kernel.out);
    case 'count':
      return countTrue(kernel.mask, kernel.out);
    case 'compact':
      return compact(kernel.mask, kernel.out);
    case 'map':
      return map(kernel.op, kernel.inputs, kernel.out);
    case 'reduce':
      return reduce(kernel.op, kernel.input, kernel.out);
  }
}

export const cpuBackend: Backend = {
  name: 'CPU',
  accepts: () => true,
  *run(kernel: Kernel): Task<void> {
    for (const { storage } of tensorsOf(kernel)) if (!storage.block.isOnHost) yield* storage.block.toHost();
    compute(kernel);
  },
};
