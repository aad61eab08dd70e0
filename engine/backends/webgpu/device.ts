import { type Device, type DeviceBuffer, DeviceLost } from '../../tensor/block';

const ERROR_KINDS: readonly GPUErrorFilter[] = ['validation', 'out-of-memory', 'internal'];
/** A batch is submitted early once it keeps this many bytes of destroyed buffers alive. */
const MAX_RETIRED_BYTES = 64 * 2 ** 20;

/** Buffers are copied and bound in whole 4-byte words, and none may be empty. */
function padded(byteLength: number): number {
  return Math.max(4, Math.ceil(byteLength / 4) * 4);
}

/** Commands that are encoded but not yet submitted. */
class Batch {
  /** Buffers that these commands use. */
  readonly used = new Set<GPUBuffer>();
  /** Those of them to destroy after submission. */
  readonly retired: GPUBuffer[] = [];
  retiredBytes = 0;
  private openPass: GPUComputePassEncoder | undefined;

  constructor(private readonly encoder: GPUCommandEncoder) {}

  pass(buffers: readonly GPUBuffer[]): GPUComputePassEncoder {
    for (const buffer of buffers) this.used.add(buffer);
    return (this.openPass ??= this.encoder.beginComputePass());
  }

  copy(source: GPUBuffer, from: number, target: GPUBuffer, to: number, byteLength: number): void {
    this.endPass();
    this.used.add(source).add(target);
    this.encoder.copyBufferToBuffer(source, from, target, to, byteLength);
  }

  finish(): GPUCommandBuffer {
    this.endPass();
    return this.encoder.finish();
  }

  private endPass(): void {
    this.openPass?.end();
    this.openPass = undefined;
  }
}

/** A GPU device that batches its commands, and counts as lost after any error. */
export class GpuDevice implements Device {
  private failure: DeviceLost | undefined;
  private pending: Batch | undefined;
  /** Settles once every error scope closed so far has reported. */
  private checked: Promise<unknown> = Promise.resolve();

  constructor(readonly gpu: GPUDevice) {
    void gpu.lost.then(({ message }) => this.fail(message));
    this.openErrorScopes();
  }

  get lost(): boolean {
    return this.failure !== undefined;
  }

  /** The batch to add commands to. It goes out when something needs it, or else when the caller yields. */
  get batch(): Batch {
    if (!this.pending) queueMicrotask(() => this.submit());
    return (this.pending ??= new Batch(this.gpu.createCommandEncoder()));
  }

  canBind(byteLength: number): boolean {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.gpu.limits;
    return padded(byteLength) <= Math.min(maxBufferSize, maxStorageBufferBindingSize);
  }

  /** The buffer starts as zeros. */
  allocate(byteLength: number): GpuBuffer {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return new GpuBuffer(this, this.gpu.createBuffer({ size: padded(byteLength), usage }));
  }

  submit(): void {
    const batch = this.pending;
    if (!batch) return;
    this.pending = undefined;
    this.gpu.queue.submit([batch.finish()]);
    for (const buffer of batch.retired) buffer.destroy();
  }

  /** A write takes effect at once, so commands that should see the old bytes must go first. */
  write(buffer: GPUBuffer, bytes: Uint8Array): void {
    if (this.pending?.used.has(buffer)) this.submit();
    const whole = bytes.length - (bytes.length % 4);
    if (whole > 0) this.gpu.queue.writeBuffer(buffer, 0, bytes as Uint8Array<ArrayBuffer>, 0, whole);
    if (whole === bytes.length) return;
    const lastWord = new Uint8Array(4);
    lastWord.set(bytes.subarray(whole));
    this.gpu.queue.writeBuffer(buffer, whole, lastWord);
  }

  async read(buffer: GPUBuffer, receive: (bytes: Uint8Array) => void): Promise<void> {
    if (this.failure) throw this.failure;
    const { size } = buffer;
    const staging = this.gpu.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    try {
      this.batch.copy(buffer, 0, staging, 0, size);
      this.submit();
      receive(await this.mapUnlessFailed(staging));
    } finally {
      staging.destroy();
    }
  }

  retire(buffer: GPUBuffer): void {
    const batch = this.pending;
    if (!batch?.used.has(buffer)) return buffer.destroy();
    batch.retired.push(buffer);
    batch.retiredBytes += buffer.size;
    if (batch.retiredBytes > MAX_RETIRED_BYTES) this.submit();
  }

  /** A failed command leaves stale bytes that map without complaint, so every read also collects the errors. */
  private async mapUnlessFailed(staging: GPUBuffer): Promise<Uint8Array> {
    const fail = (error: { message: string } | null): void => void (error && this.fail(error.message));
    const mapping = staging.mapAsync(GPUMapMode.READ).then(() => new Uint8Array(staging.getMappedRange()));
    const reports = ERROR_KINDS.map(() => this.gpu.popErrorScope().then(fail, fail));
    this.openErrorScopes();
    this.checked = Promise.all([this.checked, ...reports]).then(() => undefined);
    const [bytes] = await Promise.all([mapping.catch(fail), this.checked]);
    if (this.failure) throw this.failure;
    return bytes!;
  }

  private openErrorScopes(): void {
    for (const kind of ERROR_KINDS) this.gpu.pushErrorScope(kind);
  }

  private fail(reason: string): void {
    if (this.failure) return;
    this.failure = new DeviceLost(`The GPU device was lost: ${reason}`);
    this.gpu.destroy();
  }
}

export class GpuBuffer implements DeviceBuffer {
  constructor(
    readonly device: GpuDevice,
    readonly handle: GPUBuffer,
  ) {}

  write(bytes: Uint8Array): void {
    this.device.write(this.handle, bytes);
  }

  read(receive: (bytes: Uint8Array) => void): Promise<void> {
    return this.device.read(this.handle, receive);
  }

  copyFrom(source: DeviceBuffer, from: number, to: number, byteLength: number): void {
    if (byteLength > 0)
      this.device.batch.copy((source as GpuBuffer).handle, from, this.handle, to, padded(byteLength));
  }

  destroy(): void {
    this.device.retire(this.handle);
  }
}
