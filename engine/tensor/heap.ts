import { PyError } from '../python/errors';
import { type Holder, reachable } from '../python/reachability';
import { byteCount } from './arena';
import type { DType } from './dtype';
import { type Element, writeElement } from './element';
import { type AxisOrder, denseLayout } from './layout';
import { formatShape, type Shape, sizeOf } from './shape';
import { Storage } from './storage';
import { Tensor } from './tensor';

/** Kernels address storage with signed 32-bit numbers. */
export const MAX_TENSOR_BYTES = 2 ** 31 - 16;

/** What a storage costs besides its bytes, so that a flood of tiny ones also counts as pressure. */
const OVERHEAD_BYTES = 512;
const LARGE_BYTES = 64 * 2 ** 20;
const MIN_BYTES_BETWEEN_COLLECTIONS = 32 * 2 ** 20;
const MAX_BYTES_BETWEEN_COLLECTIONS = 256 * 2 ** 20;

export interface HeapListener {
  /** A chance to free garbage first. Once the arena has grown, it does not shrink. */
  beforeLargeAllocation(): void;
  allocated(storage: Storage): void;
}

/** Owns one program's storage, and frees it by mark and sweep. */
export class Heap {
  /** Bytes that survived the last collection. */
  liveBytes = 0;
  /** Bytes ever taken, for tensors and their history. */
  takenBytes = 0;
  private collectAt = MIN_BYTES_BETWEEN_COLLECTIONS;
  private storages: Storage[] = [];
  private readonly grow = (bytes: number): void => {
    this.takenBytes += bytes + OVERHEAD_BYTES;
  };

  constructor(private readonly listener?: HeapListener) {}

  /** The caller must write every element. */
  allocate(dtype: DType, shape: Shape, order?: AxisOrder): Tensor {
    const bytes = sizeOf(shape) * dtype.width;
    if (bytes > MAX_TENSOR_BYTES) {
      throw new PyError(
        'MemoryError',
        `A tensor of ${dtype.name} with shape ${formatShape(shape)} takes ${byteCount(bytes)}, ` +
          `and Stridewise allows ${byteCount(MAX_TENSOR_BYTES)} for one tensor.`,
      );
    }
    if (bytes >= LARGE_BYTES) this.listener?.beforeLargeAllocation();
    const storage = new Storage(bytes, this.grow);
    this.grow(bytes);
    this.storages.push(storage);
    this.listener?.allocated(storage);
    return new Tensor(storage, denseLayout(shape, order), dtype);
  }

  /** `elements` are in row-major order and already of `dtype`. */
  fromElements(dtype: DType, shape: Shape, elements: readonly Element[] | Int32Array): Tensor {
    const tensor = this.allocate(dtype, shape);
    const address = tensor.storage.block.addressForWrite();
    elements.forEach((element, position) => writeElement(dtype, address + position * dtype.width, element));
    return tensor;
  }

  get underPressure(): boolean {
    return this.takenBytes >= this.collectAt;
  }

  /** Frees all that `root` does not lead to. */
  collect(root: Holder): void {
    const live = reachable(root);
    this.liveBytes = 0;
    this.storages = this.storages.filter((storage) => {
      if (!live.has(storage)) {
        storage.free();
        return false;
      }
      storage.prune(live);
      this.liveBytes += storage.bytesHeld + OVERHEAD_BYTES;
      return true;
    });
    const allowance = Math.max(this.liveBytes / 2, MIN_BYTES_BETWEEN_COLLECTIONS);
    this.collectAt = this.takenBytes + Math.min(allowance, MAX_BYTES_BETWEEN_COLLECTIONS);
  }
}
