import { PyType, type Value } from './object';

// The files in builtins/ give these types their constructors and methods.
export const objectType = new PyType('object');
const noneType = new PyType('NoneType');
export const ellipsisType = new PyType('ellipsis');
export const intType = new PyType('int');
export const boolType = new PyType('bool', { bases: [intType] });
export const floatType = new PyType('float');
export const complexType = new PyType('complex');
export const strType = new PyType('str');
export const tupleType = new PyType('tuple');
export const listType = new PyType('list');
export const dictType = new PyType('dict');
export const sliceType = new PyType('slice');
export const rangeType = new PyType('range');
export const moduleType = new PyType('module');
export const functionType = new PyType('function');
export const nativeFunctionType = new PyType('builtin_function_or_method');

export function typeOf(value: Value): PyType {
  switch (typeof value) {
    case 'boolean':
      return boolType;
    case 'number':
    case 'bigint':
      return intType;
    case 'string':
      return strType;
    default:
      return value === null ? noneType : value.type;
  }
}

export function typeName(value: Value): string {
  return typeOf(value).name;
}

export function qualifiedName(type: PyType): string {
  return type.options.module ? `${type.options.module}.${type.name}` : type.name;
}
