/** Asks the interpreter to run Python code for a native task. */
export interface FrameRequest {
  readonly requestsFrame: true;
}

/** Work that may have to wait, for the GPU or for Python code. It stays synchronous until it does. */
export type Task<T> = Generator<Promise<unknown> | FrameRequest, T, unknown>;

/** Hot paths return the value itself and skip the generator. */
export type Outcome<T> = T | Task<T>;

const taskPrototype = Object.getPrototypeOf(settle.prototype) as object;

export function isTask<T>(outcome: Outcome<T>): outcome is Task<T> {
  return typeof outcome === 'object' && Object.prototype.isPrototypeOf.call(taskPrototype, outcome as object);
}

export function* settle<T>(outcome: Outcome<T>): Task<T> {
  return isTask(outcome) ? yield* outcome : outcome;
}

export function* wait<T>(promise: Promise<T>): Task<T> {
  return (yield promise) as T;
}

/** Runs a task that calls no Python code. */
export async function complete<T>(task: Task<T>): Promise<T> {
  let step = task.next();
  while (!step.done) {
    step = await (step.value as Promise<unknown>).then(
      (value) => task.next(value),
      (error: unknown) => task.throw(error),
    );
  }
  return step.value;
}

/** Applies `next` to the result, with no generator unless `outcome` is one. */
export function andThen<T, U>(outcome: Outcome<T>, next: (value: T) => Outcome<U>): Outcome<U> {
  return isTask(outcome) ? chain(outcome, next) : next(outcome);
}

function* chain<T, U>(task: Task<T>, next: (value: T) => Outcome<U>): Task<U> {
  return yield* settle(next(yield* task));
}
