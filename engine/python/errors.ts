import type { Span } from './span';

/** Anything that ends a program with a message for the user. */
export abstract class Failure extends Error {
  abstract readonly type: string;
  /** The calls that led to `span`, outermost first. The interpreter fills it in. */
  callers: Span[] = [];

  /** Without a `span`, the interpreter supplies that of the instruction that failed. */
  constructor(
    message: string,
    public span?: Span,
  ) {
    super(message);
  }
}

/** What Python or the real library would raise. */
export class PyError extends Failure {
  /** `bases` are the built-in exceptions that a library's own exception derives from. */
  constructor(
    readonly type: string,
    message: string,
    span?: Span,
    readonly bases: readonly string[] = [],
  ) {
    super(message, span);
  }
}

/** Valid code that Stridewise cannot run. No `except` catches it, so it never turns into a wrong answer. */
export class Unsupported extends Failure {
  readonly type = 'Unsupported';

  constructor(feature: string, span?: Span) {
    super(`Stridewise does not support ${feature}.`, span);
  }
}
