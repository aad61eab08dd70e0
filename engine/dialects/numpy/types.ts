import { native } from '../../python/native';
import { PyType } from '../../python/object';
import { complexType, floatType } from '../../python/values';
import { type DType, dtypes } from '../../tensor/dtype';
import { constructScalar } from './conversion';
import { dtypeSpellings } from './dtype-objects';
import { realNames } from './real-names';

// The types of arrays and scalars. Their members are added in members.ts, which depends on nearly everything.

export const ndarrayType = new PyType('ndarray', { module: 'numpy', realNames: realNames.ndarray });

const generic = new PyType('generic', { module: 'numpy' });
const subtype = (name: string, base: PyType): PyType => new PyType(name, { module: 'numpy', bases: [base] });
const number = subtype('number', generic);
const integer = subtype('integer', number);
const inexact = subtype('inexact', number);
const byKind = {
  bool: generic,
  int: subtype('signedinteger', integer),
  uint: subtype('unsignedinteger', integer),
  float: subtype('floating', inexact),
  complex: subtype('complexfloating', inexact),
};

export const abstractTypes = [number, integer, inexact, ...Object.values(byKind)];

function makeScalarType(dtype: DType): PyType {
  const builtin = { float64: [floatType], complex128: [complexType] }[dtype.name as string] ?? [];
  const type = new PyType(dtype.name, {
    module: dtype === dtypes.bfloat16 ? 'ml_dtypes' : 'numpy',
    bases: dtype === dtypes.bfloat16 ? [generic] : [byKind[dtype.kind], ...builtin],
    construct: native(
      dtype.name,
      dtype.kind === 'complex' ? 'value?, imag!, /' : 'value?, /',
      (rt, [value]) => constructScalar(rt, dtype, value),
    ),
    realNames: realNames.generic,
  });
  dtypeSpellings.set(type, dtype);
  return type;
}

export const scalarTypes = new Map(Object.values(dtypes).map((dtype) => [dtype, makeScalarType(dtype)]));
