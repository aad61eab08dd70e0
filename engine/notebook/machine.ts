import type { Router } from '../backends/router';
import { type Context, type Dialect, provideContext } from '../dialects/dialect';
import { Executor } from '../plan/executor';
import { Interpreter } from '../python/interpreter';
import type { Host } from '../python/object';
import type { Holder } from '../python/reachability';
import { Heap } from '../tensor/heap';
import type { OperationLog } from '../trace/log';

export interface MachineOwner extends Holder, Pick<Host, 'print' | 'observe'> {
  /** Lets go of some history if too much is live. Returns whether it did. */
  relieve?(liveBytes: number): boolean;
}

/** One Python process: an interpreter with its libraries, tensors and backend. */
export class Machine implements Context {
  // A native's temporaries are in no variable, and it may call Python code that frees storage.
  readonly heap: Heap = new Heap((storage) => this.interpreter.hold([storage]));
  readonly interpreter: Interpreter;
  readonly executor: Executor;
  log: OperationLog | undefined;

  constructor(
    dialect: Dialect,
    router: Router,
    private readonly owner: MachineOwner,
  ) {
    this.interpreter = new Interpreter({
      print: (text) => owner.print(text),
      observe: owner.observe?.bind(owner),
      importModule: (name) => dialect.modules.get(name),
      predefined: (name) => dialect.aliases.get(name),
      finishWork: () => this.executor.router.finish(),
      safePoint: () => {
        if (this.heap.underPressure) this.collect();
      },
    });
    this.executor = new Executor(this.heap, this.interpreter.journal, router);
    provideContext(this.interpreter, this);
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
