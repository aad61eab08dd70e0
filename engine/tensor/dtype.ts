export type DTypeKind = 'bool' | 'uint' | 'int' | 'float' | 'complex';

/** Bytes per element. */
export type Width = 1 | 2 | 4 | 8 | 16;

const definitions = {
  bool: ['bool', 1],
  int8: ['int', 1],
  int16: ['int', 2],
  int32: ['int', 4],
  int64: ['int', 8],
  uint8: ['uint', 1],
  uint16: ['uint', 2],
  uint32: ['uint', 4],
  uint64: ['uint', 8],
  float16: ['float', 2],
  bfloat16: ['float', 2],
  float32: ['float', 4],
  float64: ['float', 8],
  complex64: ['complex', 8],
  complex128: ['complex', 16],
} as const;

export type DTypeName = keyof typeof definitions;

/** There is one object per dtype, so `===` compares them. */
export interface DType {
  readonly name: DTypeName;
  readonly kind: DTypeKind;
  readonly width: Width;
}

export const dtypes = Object.fromEntries(
  Object.entries(definitions).map(([name, [kind, width]]) => [name, { name, kind, width }]),
) as Readonly<Record<DTypeName, DType>>;

export function isInteger(dtype: DType): boolean {
  return dtype.kind === 'int' || dtype.kind === 'uint';
}

/** The least and greatest values of an integer dtype. */
export function integerRange({ kind, width }: DType): [bigint, bigint] {
  const count = 1n << BigInt(8 * width);
  return kind === 'int' ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}

/** The dtype of a complex dtype's parts, or the dtype itself. */
export function realPart(dtype: DType): DType {
  if (dtype.kind !== 'complex') return dtype;
  return dtype.width === 8 ? dtypes.float32 : dtypes.float64;
}
