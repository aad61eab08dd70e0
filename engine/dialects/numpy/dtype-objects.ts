import { PyError, Unsupported } from '../../python/errors';
import { native } from '../../python/native';
import { type Comparison, PyObject, PyType, type Runtime, type Value } from '../../python/object';
import { boolType, complexType, floatType, intType, typeName } from '../../python/values';
import { type DType, type DTypeKind, dtypes } from '../../tensor/dtype';
import { realNames } from './real-names';

const kindCodes: Record<DTypeKind, string> = { bool: 'b', int: 'i', uint: 'u', float: 'f', complex: 'c' };

/** Other names of the scalar types, which are also attributes of `np`. */
export const dtypeAliases: Readonly<Record<string, DType>> = {
  bool_: dtypes.bool,
  byte: dtypes.int8,
  ubyte: dtypes.uint8,
  short: dtypes.int16,
  ushort: dtypes.uint16,
  intc: dtypes.int32,
  uintc: dtypes.uint32,
  int_: dtypes.int64,
  intp: dtypes.int64,
  long: dtypes.int64,
  uint: dtypes.uint64,
  uintp: dtypes.uint64,
  ulong: dtypes.uint64,
  half: dtypes.float16,
  single: dtypes.float32,
  double: dtypes.float64,
  csingle: dtypes.complex64,
  cdouble: dtypes.complex128,
};

const ownDTypes = Object.values(dtypes).filter((dtype) => dtype !== dtypes.bfloat16);

/** Every string and type that names a dtype. The scalar types add themselves. */
export const dtypeSpellings = new Map<Value, DType>([
  ...Object.entries(dtypes),
  ...Object.entries(dtypeAliases),
  ...ownDTypes.map((dtype) => [kindCodes[dtype.kind] + dtype.width, dtype] as const),
  ...ownDTypes.map((dtype, position) => ['?bhilBHILefdFD'[position], dtype] as const),
  ...[intType, 'int', 'q'].map((spelling) => [spelling, dtypes.int64] as const),
  ...[floatType, 'float', null].map((spelling) => [spelling, dtypes.float64] as const),
  ...[complexType, 'complex'].map((spelling) => [spelling, dtypes.complex128] as const),
  [boolType, dtypes.bool],
]);

function lookUp(value: Value): DType | undefined {
  if (value instanceof DTypeObject) return value.dtype;
  return dtypeSpellings.get(typeof value === 'string' ? value.replace(/^[<=|](?=\w\d*$)/, '') : value);
}

export function parseDType(value: Value): DType {
  const dtype = lookUp(value);
  if (dtype) return dtype;
  const isReal =
    /^([<>=|]?[a-zA-Z]\d*$|>|str|bytes|object|void|c?long|ulong|datetime|timedelta|float128)|[,[(]/;
  if (typeof value === 'string' && !isReal.test(value)) {
    throw new PyError('TypeError', `'${value}' is not the name of a dtype.`);
  }
  if (typeof value === 'string') throw new Unsupported(`the dtype '${value}'`);
  if (value instanceof PyType) throw new Unsupported(`arrays of ${value.name}`);
  if (['list', 'dict'].includes(typeName(value))) throw new Unsupported('structured dtypes');
  throw new PyError('TypeError', `A value of type ${typeName(value)} does not name a dtype.`);
}

export function optionalDType(value: Value | undefined): DType | undefined {
  return value === undefined || value === null ? undefined : parseDType(value);
}

export const dtypeType: PyType = new PyType('dtype', {
  module: 'numpy',
  construct: native('dtype', 'dtype, align!, copy!', (_, [value]) => dtypeObject(parseDType(value))),
  properties: {
    name: (_, { dtype }: DTypeObject) => dtype.name,
    itemsize: (_, { dtype }: DTypeObject) => dtype.width,
    kind: (_, { dtype }: DTypeObject) => (dtype === dtypes.bfloat16 ? 'V' : kindCodes[dtype.kind]),
  },
  realNames: realNames.dtype,
});

export class DTypeObject extends PyObject {
  private readonly ownType: PyType;

  constructor(readonly dtype: DType) {
    super();
    const name = dtype.name.replace(/^u?./, (start) => start.toUpperCase());
    this.ownType =
      dtype === dtypes.bfloat16
        ? new PyType(dtype.name, { module: 'ml_dtypes', bases: [dtypeType] })
        : new PyType(`${name}DType`, { module: 'numpy.dtypes', bases: [dtypeType] });
  }

  get type(): PyType {
    return this.ownType;
  }

  override compare(_: Runtime, operator: Comparison, other: Value): boolean {
    if (operator !== '==' && operator !== '!=') throw new Unsupported(`'${operator}' between dtypes`);
    return (lookUp(other) === this.dtype) === (operator === '==');
  }

  override repr(): string {
    return this.dtype === dtypes.bfloat16 ? 'dtype(bfloat16)' : `dtype('${this.dtype.name}')`;
  }

  override str(): string {
    return this.dtype.name;
  }
}

const objects = new Map(Object.values(dtypes).map((dtype) => [dtype, new DTypeObject(dtype)]));

export function dtypeObject(dtype: DType): DTypeObject {
  return objects.get(dtype)!;
}
