import type { Task } from '../../python/task';
import { isInteger } from '../../tensor/dtype';
import type { Backend, Kernel } from '../backend';
import { tensorsOf, workOf } from '../kernels';
import { GpuDevice } from './device';
import { Launcher } from './launcher';
import { map, mapsExactly } from './map';
import { gather, scatter, temporaryBytes } from './move';
import { checkBounds, compact, countTrue, levelBytes } from './scan';

/** Shaders count in signed 32-bit numbers. */
const MAX_COUNT = 2 ** 31 - 1;

export class WebGpuBackend implements Backend {
  readonly name = 'WebGPU';
  private readonly device: GpuDevice;
  private readonly launcher: Launcher;

  constructor(gpu: GPUDevice) {
    this.device = new GpuDevice(gpu);
    this.launcher = new Launcher(this.device);
  }

  /** A device has only the least limits unless it asks for the adapter's own. */
  static async open(adapter: GPUAdapter): Promise<WebGpuBackend> {
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    const requiredLimits = { maxBufferSize, maxStorageBufferBindingSize };
    return new WebGpuBackend(await adapter.requestDevice({ requiredLimits }));
  }

  get lost(): boolean {
    return this.device.lost;
  }

  accepts(kernel: Kernel): boolean {
    const { device } = this;
    const work = workOf(kernel);
    if (work > MAX_COUNT) return false;
    if (!tensorsOf(kernel).every(({ storage }) => device.canBind(storage.block.byteLength))) return false;
    switch (kernel.kind) {
      case 'gather':
        return device.canBind(temporaryBytes(kernel.from, false));
      case 'scatter':
        if (kernel.combine === 'add' && !isInteger(kernel.value.dtype)) return false;
        if (kernel.value.dtype !== kernel.to.base.dtype) return false;
        return device.canBind(temporaryBytes(kernel.to, kernel.combine === 'set'));
      case 'bounds':
        return kernel.length <= MAX_COUNT && device.canBind(levelBytes(work));
      case 'count':
      case 'compact':
        return device.canBind(levelBytes(work));
      case 'map':
        return mapsExactly(kernel.op, kernel.inputs[0].dtype, kernel.out.dtype);
      case 'reduce':
        return false;
    }
  }

  // eslint-disable-next-line require-yield -- Uploads and dispatches are queued, so nothing waits.
  *run(kernel: Kernel): Task<void> {
    const { launcher } = this;
    if ((kernel.kind === 'scatter' ? kernel.value : kernel.out).size === 0) return;
    switch (kernel.kind) {
      case 'gather':
        return gather(launcher, kernel.from, kernel.out);
      case 'scatter':
        return scatter(launcher, kernel.to, kernel.value, kernel.combine);
      case 'bounds':
        return checkBounds(launcher, kernel.index, kernel.length, kernel.out);
      case 'count':
        return countTrue(launcher, kernel.mask, kernel.out);
      case 'compact':
        return compact(launcher, kernel.mask, kernel.out);
      case 'map':
        return map(launcher, kernel.op, kernel.inputs, kernel.out);
    }
  }

  /** Resolves once the queued work is done. A read, unlike `onSubmittedWorkDone`, fails on a lost device. */
  finish(): Promise<void> {
    return this.launcher.zero.buffer.read(() => {});
  }
}
