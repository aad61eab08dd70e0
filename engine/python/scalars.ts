import { complexRepr, floatRepr } from './float-repr';
import { type Int, PyObject, type PyType, type Value } from './object';
import { complexType, ellipsisType, floatType } from './types';

export class PyFloat extends PyObject {
  constructor(readonly value: number) {
    super();
  }

  get type(): PyType {
    return floatType;
  }

  override truth(): boolean {
    return this.value !== 0;
  }

  override repr(): string {
    return floatRepr(this.value);
  }
}

export class PyComplex extends PyObject {
  constructor(
    readonly re: number,
    readonly im: number,
  ) {
    super();
  }

  get type(): PyType {
    return complexType;
  }

  override truth(): boolean {
    return this.re !== 0 || this.im !== 0;
  }

  override repr(): string {
    return complexRepr(this.re, this.im);
  }
}

class PyEllipsis extends PyObject {
  get type(): PyType {
    return ellipsisType;
  }

  override repr(): string {
    return 'Ellipsis';
  }
}

export const ELLIPSIS: PyObject = new PyEllipsis();

export type PyNumber = boolean | Int | PyFloat | PyComplex;

export function isNumber(value: Value): value is PyNumber {
  if (typeof value === 'object') return value instanceof PyFloat || value instanceof PyComplex;
  return typeof value !== 'string';
}
