export { PyDict } from './dict';
export { toInt } from './int';
export { PyRange, PySlice } from './range';
export { ELLIPSIS, PyComplex, PyFloat } from './scalars';
export { PyList, PyTuple } from './sequence';
export {
  boolType,
  complexType,
  floatType,
  intType,
  listType,
  strType,
  tupleType,
  typeName,
  typeOf,
} from './types';
