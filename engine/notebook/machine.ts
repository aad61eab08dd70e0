import type { Router } from '../backends/router';
import type { Context, Dialect } from '../dialects/dialect';
import { Executor } from '../plan/executor';
import { Interpreter } from '../python/interpreter';
import type { Host, PyObject } from '../python/object';
import type { Holder } from '../python/reachability';
import type { Task } from '../python/task';
import { Heap } from '../tensor/heap';
import type { OperationLog } from '../trace/log';

export interface MachineOwner extends Holder, Pick<Host, 'print' | 'observe'> {
  /** Lets go of some history if too much is live. Returns whether it did. */
  relieve?(liveBytes: number): boolean;
}

/** One Python process: an interpreter with its libraries, tensors and backend. */
export class Machine implements Context {
  readonly heap: Heap = new Heap({
    beforeLargeAllocation: () => {
      if (this.interpreter.isAtSafePoint) this.collect();
    },
    // A native's temporaries are in no variable.
    allocated: (storage) => this.interpreter.hold([storage]),
  });
  readonly interpreter: Interpreter = new Interpreter(this);
  readonly executor: Executor;
  readonly print: Host['print'];
  readonly observe: Host['observe'];
  log: OperationLog | undefined;

  constructor(
    private readonly dialect: Dialect,
    router: Router,
    private readonly owner: MachineOwner,
  ) {
    this.executor = new Executor(this.heap, this.interpreter.journal, router);
    this.print = owner.print;
    this.observe = owner.observe;
  }

  importModule(name: string): PyObject | undefined {
    return this.dialect.modules.get(name);
  }

  predefined(name: string): PyObject | undefined {
    return this.dialect.aliases.get(name);
  }

  finishWork(): Task<void> {
    return this.executor.router.finish();
  }

  safePoint(): void {
    if (this.heap.underPressure) this.collect();
  }

  /** Frees the storage that neither the program nor its owner can reach. */
  collect(): void {
    const roots: Holder = {
      references: (visit) => [this.interpreter, this.owner].forEach((root) => visit(root)),
    };
    do this.heap.collect(roots);
    while (this.owner.relieve?.(this.heap.liveBytes));
  }

  dispose(): void {
    this.heap.collect({});
  }
}
