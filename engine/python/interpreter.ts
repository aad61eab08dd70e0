import { PyDict } from './dict';
import { Failure, PyError } from './errors';
import { exceptionOf } from './exceptions';
import type { Code, Label } from './execution/code';
import { Caught, Frame, NativeFrame } from './execution/frame';
import { PyFunction } from './execution/function';
import { advance, PAUSED } from './execution/loop';
import { Pacer } from './execution/pacer';
import { Journal } from './journal';
import { MAX_CALL_DEPTH, translateExhaustion } from './limits';
import type { Host, Keywords, Runtime, Value } from './object';
import { call } from './protocols';
import type { Holder, Visit } from './reachability';
import { isTask, type Task } from './task';

/** One Python process. Its call stack is data, so a program can wait for the GPU or be stopped at any depth. */
export class Interpreter implements Runtime, Holder {
  readonly journal = new Journal();
  readonly globals = new PyDict([['__name__', '__main__']]);
  tracing = true;

  private readonly frames: (Frame | NativeFrame)[] = [];
  private readonly pacer = new Pacer();
  private callDepth = 0;
  private signal: AbortSignal | undefined;

  constructor(readonly host: Host) {}

  /** Resolves to the value of the closing expression. Rejects with a `Failure`, or with the signal's reason. */
  execute(program: Code, signal?: AbortSignal): Promise<Value> {
    const frame = new PyFunction(program, this.globals, [], []).enter([]) as Frame;
    return this.drive(frame, signal) as Promise<Value>;
  }

  perform<T>(task: Task<T>, signal?: AbortSignal): Promise<T> {
    return this.drive(new NativeFrame(task), signal) as Promise<T>;
  }

  *invoke(callee: Value, args: Value[], keywords?: Keywords): Task<Value> {
    const outcome =
      callee instanceof PyFunction ? callee.enter(args, keywords) : call(this, callee, args, keywords);
    if (outcome instanceof Frame) return (yield outcome) as Value;
    if (!isTask(outcome)) return outcome;
    const frame = new NativeFrame(outcome);
    frame.held.push([callee, ...args, ...(keywords?.values() ?? [])]);
    return (yield frame) as Value;
  }

  hold(values: readonly (Holder | Value | undefined)[]): void {
    this.frames.at(-1)?.held.push(values);
  }

  /** Whether every live value can be reached from here. The instruction loop keeps some to itself while it runs. */
  get isAtSafePoint(): boolean {
    return this.frames.at(-1) instanceof NativeFrame;
  }

  shouldPause(): boolean {
    return this.pacer.isDue();
  }

  async pause(): Promise<void> {
    await this.pacer.pause();
    this.signal?.throwIfAborted();
  }

  references(visit: Visit): void {
    for (const root of [this.globals, this.journal, ...this.frames]) visit(root);
  }

  private async drive(first: Frame | NativeFrame, signal?: AbortSignal): Promise<unknown> {
    const { frames } = this;
    this.signal = signal;
    this.push(first);
    let failed = false;
    /** What the top frame is resumed with: a result, or if `failed`, an error. */
    let passed: unknown;
    while (frames.length > 0) {
      const top = frames[frames.length - 1];
      let next: unknown;
      try {
        next = top instanceof Frame ? this.resume(top, failed, passed) : resumeNative(top, failed, passed);
      } catch (error) {
        failed = true;
        passed = this.located(translateExhaustion(error));
        // Its own handlers get their turn first.
        if (!(top instanceof Frame && handlerFor(top, passed))) this.pop();
        continue;
      }
      failed = false;
      passed = undefined;
      // A failure from here on goes to the frame that asked.
      try {
        if (next === PAUSED) await this.pause();
        else if (next instanceof Promise) passed = await next;
        else if (next instanceof Frame || next instanceof NativeFrame) this.enter(next);
        else {
          this.pop();
          passed = next;
        }
      } catch (error) {
        failed = true;
        passed = error;
      }
    }
    if (failed) throw passed;
    return passed;
  }

  private enter(frame: Frame | NativeFrame): void {
    if (this.callDepth >= MAX_CALL_DEPTH) {
      throw new PyError('RecursionError', `Calls are nested more than ${MAX_CALL_DEPTH} deep.`);
    }
    this.push(frame);
    if (frame instanceof NativeFrame) this.host.safePoint();
  }

  private resume(frame: Frame, failed: boolean, passed: unknown): unknown {
    // What it waited for may have taken long.
    const hasWaited = frame.awaitsValue;
    if (failed) {
      const handler = handlerFor(frame, passed);
      if (!handler) throw passed;
      const error = this.located(passed as PyError);
      frame.position = handler.position;
      frame.depth = 0;
      frame.stack[frame.depth++] = new Caught(error, exceptionOf(error));
    } else if (frame.awaitsValue) {
      frame.stack[frame.depth++] = passed as Value;
    }
    frame.awaitsValue = false;
    frame.reach = frame.depth;
    if (frame.held.length > 0) frame.held.length = 0;
    this.host.safePoint();
    return (hasWaited ? this.pacer.isDueNow() : this.pacer.isDue()) ? PAUSED : advance(this, frame);
  }

  private located<T>(error: T): T {
    if (error instanceof Failure && error.callers.length === 0) {
      error.callers = this.frames.flatMap((frame) => (frame instanceof Frame ? frame.span : []));
      error.span ??= error.callers.at(-1);
    }
    return error;
  }

  private push(frame: Frame | NativeFrame): void {
    this.frames.push(frame);
    if (isCall(frame)) this.callDepth++;
  }

  private pop(): void {
    if (isCall(this.frames.pop())) this.callDepth--;
  }
}

/** Python runs list and dict comprehensions in the caller's frame. */
function isCall(frame: Frame | NativeFrame | undefined): boolean {
  return frame instanceof Frame && frame.code.name !== '<listcomp>' && frame.code.name !== '<dictcomp>';
}

/** Only Python's own errors are handled. Stop, `Unsupported` and a lost device pass through `finally` too. */
function handlerFor({ code, position }: Frame, error: unknown): Label | undefined {
  return error instanceof PyError ? code.instructions[position - 1]?.handler : undefined;
}

function resumeNative({ task }: NativeFrame, failed: boolean, passed: unknown): unknown {
  return (failed ? task.throw(passed) : task.next(passed)).value;
}
