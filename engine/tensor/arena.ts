import { PyError } from '../python/errors';

const WASM_PAGE = 65536;
const CAPACITY = 65536 * WASM_PAGE;
/** Wide enough for any element and for a SIMD lane group. */
const ALIGNMENT = 16;
/** Runs up to this size are recycled by exact size, which keeps the list of gaps short. */
const SMALL = 1024;

function viewsOf(buffer: ArrayBuffer) {
  return {
    u8: new Uint8Array(buffer),
    i8: new Int8Array(buffer),
    u16: new Uint16Array(buffer),
    i16: new Int16Array(buffer),
    u32: new Uint32Array(buffer),
    i32: new Int32Array(buffer),
    u64: new BigUint64Array(buffer),
    i64: new BigInt64Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

function aligned(byteLength: number): number {
  return Math.max(1, Math.ceil(byteLength / ALIGNMENT)) * ALIGNMENT;
}

/** Host bytes for all tensors: one WebAssembly memory, reused so that results cost no fresh page faults. */
export class Arena {
  readonly memory = new WebAssembly.Memory({ initial: 16 });
  /** Growth detaches these, so read them anew after any allocation and keep only addresses. */
  views = viewsOf(this.memory.buffer);
  bytesInUse = 0;

  private top = 0;
  /** Free runs below `top`, by address, none touching another. */
  private readonly gaps: { start: number; size: number }[] = [];
  private readonly recycled = new Map<number, number[]>();

  /** Returns the byte address of uninitialised memory. */
  allocate(byteLength: number): number {
    const size = aligned(byteLength);
    const address = this.recycled.get(size)?.pop() ?? this.takeFromGap(size) ?? this.takeFromTop(size);
    this.bytesInUse += size;
    return address;
  }

  free(address: number, byteLength: number): void {
    const size = aligned(byteLength);
    this.bytesInUse -= size;
    if (this.bytesInUse === 0) {
      this.top = this.gaps.length = 0;
      this.recycled.clear();
    } else if (size > SMALL) {
      this.addGap(address, size);
    } else {
      if (!this.recycled.has(size)) this.recycled.set(size, []);
      this.recycled.get(size)!.push(address);
    }
  }

  private takeFromGap(size: number): number | undefined {
    const position = this.gaps.findIndex((gap) => gap.size >= size);
    if (position < 0) return undefined;
    const gap = this.gaps[position];
    gap.start += size;
    gap.size -= size;
    if (gap.size === 0) this.gaps.splice(position, 1);
    return gap.start - size;
  }

  private takeFromTop(size: number): number {
    const current = this.memory.buffer.byteLength;
    const needed = this.top + size;
    if (needed > current) {
      const wanted = Math.max(needed, Math.min(current * 1.5, CAPACITY));
      try {
        this.memory.grow(Math.ceil((wanted - current) / WASM_PAGE));
      } catch {
        throw new PyError('MemoryError', `There is no room for another ${byteCount(size)} of tensor data.`);
      }
      this.views = viewsOf(this.memory.buffer);
    }
    this.top = needed;
    return needed - size;
  }

  private addGap(start: number, size: number): void {
    const { gaps } = this;
    let position = gaps.findLastIndex((gap) => gap.start < start) + 1;
    if (gaps[position]?.start === start + size) size += gaps.splice(position, 1)[0].size;
    const before = gaps[position - 1];
    if (before && before.start + before.size === start) {
      gaps.splice(--position, 1);
      start = before.start;
      size += before.size;
    }
    if (start + size === this.top) this.top = start;
    else gaps.splice(position, 0, { start, size });
  }
}

export function byteCount(bytes: number): string {
  const units = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'];
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), units.length - 1);
  return `${Number((bytes / 1024 ** power).toPrecision(3))} ${units[power]}`;
}

export const arena = new Arena();
