import type { Selection } from '../indexing/selection';
import type { ExecutedStep, Plan } from '../plan/step';
import type { Runtime, SubscriptSite } from '../python/object';
import type { Task } from '../python/task';
import { lookupsOf } from '../tensor/index-map';
import { Moment } from '../tensor/moment';
import type { Tensor } from '../tensor/tensor';
import type { OperationLog, SiteHistory } from '../trace/log';
import { contextOf, executorOf } from './dialect';

function indexTensors({ map, uses }: Selection): Tensor[] {
  return [...lookupsOf(map), ...uses.flatMap(({ tensor }) => tensor ?? [])];
}

/** Turns one run of a subscript into an Operation for the picture. */
export class Recording {
  private plan: Plan = [];
  private start: Moment | undefined;

  private constructor(
    private readonly rt: Runtime,
    private readonly log: OperationLog,
    private readonly history: SiteHistory,
    private readonly site: SubscriptSite,
  ) {}

  /** `undefined` if nobody will look at this run. */
  static open(rt: Runtime, site: SubscriptSite | undefined, access: 'read' | 'write'): Recording | undefined {
    const { log } = contextOf(rt);
    if (!log || !site || !rt.tracing) return undefined;
    const history = log.admit(site, access);
    return history && new Recording(rt, log, history, site);
  }

  /** Runs a lowering and keeps its steps. `source` is remembered as it was before. */
  *watch<T>(source: Tensor, lowering: Task<T>): Task<T> {
    const steps: ExecutedStep[] = [];
    this.plan = steps;
    this.start = new Moment([source]);
    this.rt.hold([this.start]);
    const executor = executorOf(this.rt);
    executor.listener = (step) => steps.push(step);
    try {
      return yield* lowering;
    } finally {
      executor.listener = undefined;
    }
  }

  read(source: Tensor, selection: Selection, result: Tensor, sharing: 'view' | 'copy'): void {
    // The read within `x[i] += v` is drawn as part of its write.
    if (this.site.operator) {
      this.history.beforeUpdate = this.start;
      return;
    }
    const before = new Moment([source, ...indexTensors(selection)]);
    const after = new Moment([result]);
    this.log.add(this.history, {
      ...this.common(source, selection),
      kind: 'read',
      before,
      after,
      result,
      sharing,
    });
  }

  write(source: Tensor, selection: Selection, value: Tensor, readsOwnWrites: boolean): void {
    const start = this.history.beforeUpdate ?? this.start;
    const before = new Moment([source, value, ...indexTensors(selection)], start);
    const after = new Moment([source]);
    this.log.add(this.history, {
      ...this.common(source, selection),
      kind: 'write',
      before,
      after,
      value,
      readsOwnWrites,
    });
  }

  private common(source: Tensor, { map, uses }: Selection) {
    return { site: this.site, source, terms: uses, map, plan: this.plan };
  }
}
