import { type Task, wait } from '../python/task';
import { arena } from './arena';

/** The GPU failed or went away, and took with it the bytes that only it held. */
export class DeviceLost extends Error {}

export interface Device {
  allocate(byteLength: number): DeviceBuffer;
}

export interface DeviceBuffer {
  readonly device: Device;
  write(bytes: Uint8Array): void;
  /** `bytes` are the contents as of this call, valid only inside `receive`. Rejects with `DeviceLost`. */
  read(receive: (bytes: Uint8Array) => void): Promise<void>;
  /** Offsets are multiples of 4, and so is `byteLength` unless the range ends both buffers' contents. */
  copyFrom(source: DeviceBuffer, from: number, to: number, byteLength: number): void;
  destroy(): void;
}

const NOWHERE = -1;

/**
 * Bytes that live in the arena, on a device, or in both. Every copy that exists is current: a write drops the other.
 * A new block takes no memory until its first write, and holds garbage wherever that write did not reach.
 */
export class Block {
  private hostAddress = NOWHERE;
  private buffer: DeviceBuffer | undefined;
  private deviceWrites = 0;
  private freed = false;

  constructor(readonly byteLength: number) {}

  /** Whether the host can use it without waiting. */
  get isOnHost(): boolean {
    return this.hostAddress !== NOWHERE || !this.buffer;
  }

  get isOnDevice(): boolean {
    return this.buffer !== undefined;
  }

  *toHost(): Task<void> {
    while (!this.isOnHost) {
      const writes = this.deviceWrites;
      yield* wait(
        this.buffer!.read((bytes) => {
          if (this.isOnHost || writes !== this.deviceWrites) return;
          this.hostAddress = arena.allocate(this.byteLength);
          arena.views.u8.set(bytes.subarray(0, this.byteLength), this.hostAddress);
        }),
      );
    }
  }

  /** The arena address, for reading. May allocate, so take all addresses before `arena.views`. */
  address(): number {
    if (this.hostAddress !== NOWHERE) return this.hostAddress;
    this.assertLive();
    if (this.buffer) throw new Error('The bytes are on the device. Call toHost first.');
    return (this.hostAddress = arena.allocate(this.byteLength));
  }

  addressForWrite(): number {
    const address = this.address();
    if (this.buffer) this.dropDeviceCopy();
    return address;
  }

  /** The device's copy, for reading. Uploads if there is none. */
  deviceBuffer(device: Device): DeviceBuffer {
    if (this.buffer) return this.buffer;
    this.assertLive();
    const buffer = device.allocate(this.byteLength);
    const start = this.hostAddress;
    if (start !== NOWHERE) buffer.write(arena.views.u8.subarray(start, start + this.byteLength));
    return (this.buffer = buffer);
  }

  deviceBufferForWrite(device: Device): DeviceBuffer {
    const buffer = this.deviceBuffer(device);
    this.deviceWrites++;
    this.dropHostCopy();
    return buffer;
  }

  /** Copies without waiting: on the device if either block is only there. */
  copyFrom(source: Block, from: number, to: number, byteLength: number): void {
    if (this.isOnHost && source.isOnHost) {
      const [start, target] = [source.address() + from, this.addressForWrite() + to];
      arena.views.u8.copyWithin(target, start, start + byteLength);
    } else {
      const { device } = (source.buffer ?? this.buffer)!;
      this.deviceBufferForWrite(device).copyFrom(source.deviceBuffer(device), from, to, byteLength);
    }
  }

  free(): void {
    this.freed = true;
    this.dropHostCopy();
    this.dropDeviceCopy();
  }

  private assertLive(): void {
    if (this.freed) throw new Error('The storage was freed while still in use.');
  }

  private dropHostCopy(): void {
    if (this.hostAddress !== NOWHERE) arena.free(this.hostAddress, this.byteLength);
    this.hostAddress = NOWHERE;
  }

  private dropDeviceCopy(): void {
    this.buffer?.destroy();
    this.buffer = undefined;
  }
}
