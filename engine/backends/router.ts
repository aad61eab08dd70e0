import { type Task, wait } from '../python/task';
import { DeviceLost } from '../tensor/block';
import type { BackendChoice, BackendName, Kernel } from './backend';
import { cpuBackend } from './cpu/cpu-backend';
import { tensorsOf, workOf } from './kernels';
import type { WebGpuBackend } from './webgpu/webgpu-backend';

/** Under `auto`, fewer elements than this do not repay an upload, a dispatch and a readback. */
export const MIN_DEVICE_WORK = 2 ** 18;

const LOST = 'The GPU device was lost, so the CPU took over.';

interface Connection {
  readonly adapter: GPUAdapter;
  /** Made on first need. `undefined` inside if the adapter gave no device. */
  backend?: Promise<WebGpuBackend | undefined>;
}

/** All routers share one adapter and one device. */
const connections = new WeakMap<GPU, Promise<Connection | undefined>>();

async function connect(): Promise<Connection | undefined> {
  const gpu = globalThis.navigator?.gpu;
  if (!gpu) return undefined;
  if (!connections.has(gpu)) {
    const request = gpu.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);
    connections.set(
      gpu,
      request.then((adapter) => (adapter ? { adapter } : undefined)),
    );
  }
  return connections.get(gpu);
}

async function openBackend(adapter: GPUAdapter): Promise<WebGpuBackend> {
  const { WebGpuBackend } = await import('./webgpu/webgpu-backend');
  return WebGpuBackend.open(adapter);
}

function adapterName({ description, vendor, architecture }: GPUAdapterInfo): string {
  return description || `${vendor} ${architecture}`.trim() || 'An unnamed adapter';
}

/** Sends each kernel to the backend that the user's choice calls for. */
export class Router {
  private constructor(
    private readonly choice: BackendChoice,
    private readonly detail: string,
    private readonly gpu?: WebGpuBackend,
  ) {}

  static async open(choice: BackendChoice): Promise<Router> {
    if (choice === 'cpu') return new Router(choice, 'The CPU was chosen.');
    const connection = await connect();
    if (!connection) return new Router(choice, 'There is no WebGPU adapter.');
    const { adapter } = connection;
    if (choice === 'auto' && adapter.info.isFallbackAdapter) {
      return new Router(choice, 'The only WebGPU adapter is a software one, which is slower than the CPU.');
    }
    const gpu = await (connection.backend ??= openBackend(adapter).catch(() => undefined));
    if (!gpu) return new Router(choice, 'The WebGPU adapter could not be started.');
    return gpu.lost ? new Router(choice, LOST) : new Router(choice, adapterName(adapter.info), gpu);
  }

  /** Once true, tensors that were made through it may have lost their bytes. Start again on a new router. */
  get lost(): boolean {
    return this.gpu?.lost ?? false;
  }

  /** The backend in use, with the adapter's name or the reason for the CPU. */
  get status(): { name: BackendName; detail: string } {
    if (this.lost) return { name: 'CPU', detail: LOST };
    return { name: this.gpu ? 'WebGPU' : 'CPU', detail: this.detail };
  }

  /** Returns where the kernel ran. Throws `DeviceLost`. */
  *run(kernel: Kernel): Task<BackendName> {
    if (this.lost) throw new DeviceLost(LOST);
    const backend =
      this.gpu && this.prefersDevice(kernel) && this.gpu.accepts(kernel) ? this.gpu : cpuBackend;
    yield* backend.run(kernel);
    return backend.name;
  }

  /** Waits for the work that is queued on the device. Throws `DeviceLost`. */
  *finish(): Task<void> {
    if (this.gpu) yield* wait(this.gpu.finish());
  }

  private prefersDevice(kernel: Kernel): boolean {
    if (tensorsOf(kernel).some(({ storage }) => !storage.block.isOnHost)) return true;
    // The host needs the verdict at once, and has the entries already.
    if (kernel.kind === 'bounds') return false;
    return this.choice === 'webgpu' || workOf(kernel) >= MIN_DEVICE_WORK;
  }
}
