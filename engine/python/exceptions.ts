import { PyError, Unsupported } from './errors';
import { type Keywords, PyObject, PyType, type Runtime, type Value } from './object';
import type { Visit } from './reachability';
import { repr, str } from './repr';
import { PyTuple } from './sequence';
import { andThen, type Outcome, settle, type Task } from './task';
import { nativeFunctionType, typeName } from './types';

export class PyException extends PyObject {
  constructor(
    private readonly exceptionType: PyType,
    readonly args: Value[],
    /** The error that this was caught as, which knows where it happened. */
    readonly caught?: PyError,
  ) {
    super();
  }

  get type(): PyType {
    return this.exceptionType;
  }

  override getAttribute(_rt: Runtime, name: string): Value | undefined {
    return name === 'args' ? new PyTuple(this.args) : undefined;
  }

  override setAttribute(): boolean {
    throw new Unsupported('setting attributes on an exception');
  }

  override str(rt: Runtime): Outcome<string> {
    if (this.args.length !== 1) return this.args.length === 0 ? '' : repr(rt, new PyTuple(this.args));
    return this.type.name === 'KeyError' ? repr(rt, this.args[0]) : str(rt, this.args[0]);
  }

  override repr(rt: Runtime): Outcome<string> {
    const { name } = this.type;
    if (this.args.length === 1) return andThen(repr(rt, this.args[0]), (text) => `${name}(${text})`);
    return andThen(repr(rt, new PyTuple(this.args)), (text) => name + text);
  }

  override references(visit: Visit): void {
    for (const argument of this.args) visit(argument);
  }
}

class ExceptionConstructor extends PyObject {
  constructor(private readonly made: PyType) {
    super();
  }

  get type(): PyType {
    return nativeFunctionType;
  }

  override call(_rt: Runtime, args: Value[], keywords?: Keywords): Value {
    if (keywords?.size) throw new PyError('TypeError', `${this.made.name}() takes no keyword arguments.`);
    return new PyException(this.made, args);
  }
}

/** An error that carries the Python object that was raised. */
class Raised extends PyError {
  constructor(
    readonly exception: PyException,
    message: string,
  ) {
    super(exception.type.name, message, undefined, ancestorNames(exception.type));
  }
}

function ancestorNames(type: PyType): string[] {
  return (type.options.bases ?? []).flatMap((base) => [base.name, ...ancestorNames(base)]);
}

const types = new Map<string, PyType>();

/** The class that catches a `PyError` of this name. A library's module can export it. */
export function exceptionType(name: string, bases: readonly string[] = []): PyType {
  const known = types.get(name);
  if (known) return known;
  const parents = bases.length > 0 || name === 'BaseException' ? bases : ['Exception'];
  const type = new PyType(name, { bases: parents.map((parent) => exceptionType(parent)) });
  type.define({ construct: new ExceptionConstructor(type) });
  types.set(name, type);
  return type;
}

const baseException = exceptionType('BaseException');
baseException.define({
  realNames: [
    'add_note',
    'with_traceback',
    'args',
    'name',
    'obj',
    'value',
    'msg',
    'code',
    'errno',
    'ndim',
    'axis',
  ],
});

const SUBCLASSES = {
  BaseException: 'Exception GeneratorExit KeyboardInterrupt SystemExit',
  Exception: `ArithmeticError AssertionError AttributeError BufferError EOFError ImportError LookupError MemoryError
    NameError OSError ReferenceError RuntimeError StopIteration SyntaxError SystemError TypeError ValueError Warning`,
  ArithmeticError: 'FloatingPointError OverflowError ZeroDivisionError',
  ImportError: 'ModuleNotFoundError',
  LookupError: 'IndexError KeyError',
  NameError: 'UnboundLocalError',
  OSError: 'FileExistsError FileNotFoundError PermissionError TimeoutError',
  RuntimeError: 'NotImplementedError RecursionError',
  SyntaxError: 'IndentationError',
  IndentationError: 'TabError',
  ValueError: 'UnicodeError',
  Warning: 'DeprecationWarning FutureWarning RuntimeWarning SyntaxWarning UserWarning',
};

export const builtinExceptions: readonly PyType[] = [
  baseException,
  ...Object.entries(SUBCLASSES).flatMap(([base, names]) =>
    names.split(/\s+/).map((name) => exceptionType(name, [base])),
  ),
];

function isExceptionType(value: Value): value is PyType {
  return value instanceof PyType && value.isSubtypeOf(baseException);
}

/** The object that `except ... as e` binds. */
export function exceptionOf(error: PyError): PyException {
  if (error instanceof Raised) return error.exception;
  return new PyException(exceptionType(error.type, error.bases), [error.message], error);
}

export function* raise(rt: Runtime, raised: Value): Task<never> {
  const exception = isExceptionType(raised) ? new PyException(raised, []) : raised;
  if (!(exception instanceof PyException)) {
    throw new PyError('TypeError', `Only an exception can be raised, not ${typeName(raised)}.`);
  }
  const error = new Raised(exception, yield* settle(exception.str(rt)));
  if (exception.caught)
    Object.assign(error, { span: exception.caught.span, callers: exception.caught.callers });
  throw error;
}

export function* missingKey(rt: Runtime, key: Value): Task<never> {
  const message = `This dict has no key ${yield* settle(repr(rt, key))}.`;
  throw new Raised(new PyException(exceptionType('KeyError'), [key]), message);
}

export function stopIteration(): PyError {
  return new Raised(new PyException(exceptionType('StopIteration'), []), 'This iterator has no more items.');
}

export function isError(error: unknown, name: string): error is PyError {
  return error instanceof PyError && exceptionOf(error).type.isSubtypeOf(exceptionType(name));
}

/** Whether `except classes:` catches `exception`. */
export function catches(classes: Value, exception: PyObject): boolean {
  const listed = classes instanceof PyTuple ? classes.items : [classes];
  if (listed.every(isExceptionType)) return listed.some((type) => exception.type.isSubtypeOf(type));
  throw new PyError('TypeError', '`except` takes an exception class or a tuple of them.');
}
