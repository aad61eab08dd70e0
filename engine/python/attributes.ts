import { PyError, Unsupported } from './errors';
import {
  type Comparison,
  type Keywords,
  type Property,
  PyObject,
  PyType,
  type Runtime,
  type Value,
} from './object';
import { call } from './protocols';
import type { Visit } from './reachability';
import { isSpecialName } from './real-names';
import { didYouMean } from './suggestions';
import { andThen, type Outcome } from './task';
import { nativeFunctionType, qualifiedName, typeName, typeOf } from './types';

/** A method looked up on an instance, or with no `self`, on its type. */
class Method extends PyObject {
  constructor(
    private readonly owner: PyType,
    private readonly name: string,
    private readonly body: PyObject,
    private readonly self: Value | undefined,
  ) {
    super();
  }

  get type(): PyType {
    return nativeFunctionType;
  }

  override getAttribute(_rt: Runtime, name: string): Value | undefined {
    return name === '__name__' ? this.name : undefined;
  }

  override call(rt: Runtime, args: Value[], keywords?: Keywords): Outcome<Value> {
    if (this.self !== undefined) return call(rt, this.body, [this.self, ...args], keywords);
    if (args.length > 0 && typeOf(args[0]).isSubtypeOf(this.owner))
      return call(rt, this.body, args, keywords);
    throw new PyError(
      'TypeError',
      `The first argument of ${this.owner.name}.${this.name}() must be a ${this.owner.name}.`,
    );
  }

  override compare(_rt: Runtime, operator: Comparison, other: Value): Value | undefined {
    if (!(other instanceof Method) || (operator !== '==' && operator !== '!=')) return undefined;
    return (this.body === other.body && this.self === other.self) === (operator === '==');
  }

  override repr(): string {
    const owner = qualifiedName(this.owner);
    if (this.self === undefined) return `<method '${this.name}' of '${owner}' objects>`;
    return `<built-in method ${this.name} of ${owner} object>`;
  }

  override references(visit: Visit): void {
    visit(this.self);
    visit(this.body);
  }
}

function findMember(type: PyType, name: string): PyObject | Property | undefined {
  let member = type.members.get(name);
  for (const base of type.options.bases ?? []) member ??= findMember(base, name);
  return member;
}

function realNames(type: PyType): string[] {
  return [
    ...type.members.keys(),
    ...(type.options.realNames ?? []),
    ...(type.options.bases ?? []).flatMap(realNames),
  ];
}

function missing(value: Value, name: string): Error {
  const type = value instanceof PyType ? value : typeOf(value);
  const names = realNames(type);
  if (names.includes(name) || isSpecialName(name) || (value === type && name === 'mro')) {
    return new Unsupported(`${qualifiedName(type)}.${name}`);
  }
  const owner = value === type ? `The type ${type.name}` : `A value of type ${type.name}`;
  return new PyError('AttributeError', `${owner} has no attribute '${name}'.${didYouMean(name, names)}`);
}

function typeAttribute(type: PyType, name: string): Value {
  if (name === '__name__' || name === '__qualname__') return type.name;
  const member = findMember(type, name);
  if (member instanceof PyObject) return new Method(type, name, member, undefined);
  throw missing(type, name);
}

function memberOf(rt: Runtime, value: Value, name: string): Outcome<Value> {
  const type = typeOf(value);
  if (name === '__class__') return type;
  if (value instanceof PyType) return typeAttribute(value, name);
  const member = findMember(type, name);
  if (member === undefined) throw missing(value, name);
  return member instanceof PyObject ? new Method(type, name, member, value) : member(rt, value as never);
}

export function getAttribute(rt: Runtime, value: Value, name: string): Outcome<Value> {
  if (!(value instanceof PyObject && value.getAttribute)) return memberOf(rt, value, name);
  return andThen(value.getAttribute(rt, name), (own) =>
    own === undefined ? memberOf(rt, value, name) : own,
  );
}

export function setAttribute(rt: Runtime, target: Value, name: string, value: Value): Outcome<void> {
  const attempt =
    target instanceof PyObject && target.setAttribute ? target.setAttribute(rt, name, value) : false;
  return andThen(attempt, (done) => {
    if (done) return;
    if (target instanceof PyType)
      throw new PyError('TypeError', `The type ${target.name} cannot be changed.`);
    throw new PyError(
      'AttributeError',
      `The attribute '${name}' cannot be set on a value of type ${typeName(target)}.`,
    );
  });
}
