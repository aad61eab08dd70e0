import { type DType, type DTypeKind, dtypes, isInteger, realPart } from '../../tensor/dtype';

/** A Python int, float or complex has a kind but no width: it takes that of the other operand. */
export type WeakKind = 'int' | 'float' | 'complex';
export type OperandType = DType | WeakKind;

const kindRank: Record<DTypeKind, number> = { bool: 0, uint: 1, int: 2, float: 3, complex: 4 };
const weakDefaults = { int: dtypes.int64, float: dtypes.float64, complex: dtypes.complex128 };

/** Narrowest first, in the order in which NumPy looks for a common type. */
const ladder = (
  [
    ...['bool', 'int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'int64', 'uint64'],
    ...['float16', 'bfloat16', 'float32', 'float64', 'complex64', 'complex128'],
  ] as DType['name'][]
).map((name) => dtypes[name]);

export function castsSafely(from: DType, to: DType): boolean {
  if (from === to || from.kind === 'bool') return true;
  if (kindRank[from.kind] > kindRank[to.kind]) return false;
  if (from.kind === to.kind) return from.width < to.width;
  const room = realPart(to).width;
  if (from.kind === 'float') return from.width <= room;
  // NumPy counts float64 as holding every integer.
  return from.width < room || (!isInteger(to) && room === 8);
}

/** The rule for the output of `+=` and its like. */
export function castsWithinKind(from: DType, to: DType): boolean {
  return kindRank[from.kind] <= kindRank[to.kind];
}

/** The narrowest float or complex dtype that holds `dtype`. */
export function inexactFor(dtype: DType): DType {
  return ladder.find((wider) => kindRank[wider.kind] >= kindRank.float && castsSafely(dtype, wider))!;
}

function withWeak(dtype: DType, weak: WeakKind): DType {
  if (weak === 'int') return dtype.kind === 'bool' ? dtypes.int64 : dtype;
  if (kindRank[dtype.kind] >= kindRank[weak]) return dtype;
  return dtype.kind === 'float' && dtype.width < 8 ? dtypes.complex64 : weakDefaults[weak];
}

export function promotePair(a: OperandType, b: OperandType): DType {
  if (typeof b === 'string') return withWeak(typeof a === 'string' ? weakDefaults[a] : a, b);
  if (typeof a === 'string') return withWeak(b, a);
  return a === b ? a : promote([a, b]);
}

export function promote(types: readonly OperandType[]): DType {
  const strong = types.filter((type) => typeof type !== 'string');
  const common = ladder.find((wider) => strong.every((dtype) => castsSafely(dtype, wider)))!;
  return types.filter((type) => typeof type === 'string').reduce(withWeak, common);
}
