import { getFloat16, setFloat16 } from '@petamoriken/float16';
import { arena } from './arena';
import type { DType } from './dtype';

export interface Complex {
  readonly re: number;
  readonly im: number;
}

/** Bools are 0 and 1. An integer is a `number` while that is exact and a `bigint` beyond, like a Python int. */
export type Element = number | bigint | Complex;

const TWO_32 = 2 ** 32;
const scratch = new DataView(new ArrayBuffer(4));

function decodeFloat16(bits: number): number {
  scratch.setUint16(0, bits);
  return getFloat16(scratch, 0);
}

function encodeFloat16(value: number): number {
  setFloat16(scratch, 0, value);
  return scratch.getUint16(0);
}

export function decodeBfloat16(bits: number): number {
  scratch.setUint32(0, bits << 16);
  return scratch.getFloat32(0);
}

/** Rounds to float32 and then to nearest even, as the libraries do. */
export function encodeBfloat16(value: number): number {
  if (Number.isNaN(value)) return 0x7fc0;
  scratch.setFloat32(0, value);
  const bits = scratch.getUint32(0);
  return (bits + 0x7fff + ((bits >>> 16) & 1)) >>> 16;
}

/** Reads the element at a byte address of the arena. */
export function readElement(dtype: DType, address: number): Element {
  const { views } = arena;
  switch (dtype.name) {
    case 'int64': {
      const value = views.i32[address / 4 + 1] * TWO_32 + views.u32[address / 4];
      return Number.isSafeInteger(value) ? value : views.i64[address / 8];
    }
    case 'float64':
      return views.f64[address / 8];
    case 'float32':
      return views.f32[address / 4];
    case 'int32':
      return views.i32[address / 4];
    case 'bool':
      return views.u8[address] === 0 ? 0 : 1;
    case 'uint8':
      return views.u8[address];
    case 'int8':
      return views.i8[address];
    case 'int16':
      return views.i16[address / 2];
    case 'uint16':
      return views.u16[address / 2];
    case 'uint32':
      return views.u32[address / 4];
    case 'uint64': {
      const value = views.u32[address / 4 + 1] * TWO_32 + views.u32[address / 4];
      return Number.isSafeInteger(value) ? value : views.u64[address / 8];
    }
    case 'float16':
      return decodeFloat16(views.u16[address / 2]);
    case 'bfloat16':
      return decodeBfloat16(views.u16[address / 2]);
    case 'complex64':
      return { re: views.f32[address / 4], im: views.f32[address / 4 + 1] };
    case 'complex128':
      return { re: views.f64[address / 8], im: views.f64[address / 8 + 1] };
  }
}

/** Stores an element of `dtype`'s kind. Integers wrap and floats round. */
export function writeElement(dtype: DType, address: number, element: Element): void {
  const { views } = arena;
  const value = element as number;
  switch (dtype.name) {
    case 'int64':
    case 'uint64':
      if (typeof element === 'bigint') {
        views.i64[address / 8] = element;
      } else {
        views.i32[address / 4] = value;
        views.i32[address / 4 + 1] = Math.floor(value / TWO_32);
      }
      return;
    case 'float64':
      views.f64[address / 8] = value;
      return;
    case 'float32':
      views.f32[address / 4] = value;
      return;
    case 'int32':
    case 'uint32':
      views.i32[address / 4] = value;
      return;
    case 'bool':
    case 'int8':
    case 'uint8':
      views.u8[address] = value;
      return;
    case 'int16':
    case 'uint16':
      views.u16[address / 2] = value;
      return;
    case 'float16':
      views.u16[address / 2] = encodeFloat16(value);
      return;
    case 'bfloat16':
      views.u16[address / 2] = encodeBfloat16(value);
      return;
    case 'complex64':
      views.f32[address / 4] = (element as Complex).re;
      views.f32[address / 4 + 1] = (element as Complex).im;
      return;
    case 'complex128':
      views.f64[address / 8] = (element as Complex).re;
      views.f64[address / 8 + 1] = (element as Complex).im;
  }
}
