import type { SubscriptSite } from '../python/object';
import type { Holder, Visit } from '../python/reachability';
import type { Heap } from '../tensor/heap';
import type { Moment } from '../tensor/moment';
import type { Operation } from './operation';

const MAX_RUNS_KEPT = 32;
/** Once a cell has taken this much memory, a subscript keeps only its first run. */
const REPEAT_BUDGET_BYTES = 64 * 2 ** 20;

export interface SiteHistory {
  readonly operations: Operation[];
  runCount: number;
  /** The target of `x[i] += v` before the read, since the arithmetic may already write to it. */
  beforeUpdate?: Moment;
}

/** The indexing operations of one run of one cell. */
export class OperationLog implements Holder {
  private readonly sites = new Map<SubscriptSite, SiteHistory>();
  private readonly takenAtStart: number;
  latest: Operation | undefined;

  constructor(private readonly heap: Heap) {
    this.takenAtStart = heap.takenBytes;
  }

  get histories(): SiteHistory[] {
    return [...this.sites.values()].filter(({ operations }) => operations.length > 0);
  }

  /**
   * Counts a run, and returns the site's history if the run is to be kept.
   * An augmented assignment asks twice: its read decides, and its write is counted.
   */
  admit(site: SubscriptSite, access: 'read' | 'write'): SiteHistory | undefined {
    let history = this.sites.get(site);
    if (!history) this.sites.set(site, (history = { operations: [], runCount: 0 }));
    const { operations, runCount, beforeUpdate } = history;
    if (!site.operator || access === 'write') history.runCount++;
    if (site.operator && access === 'write') return beforeUpdate && history;
    history.beforeUpdate = undefined;
    const affordable =
      runCount < MAX_RUNS_KEPT && this.heap.takenBytes - this.takenAtStart < REPEAT_BUDGET_BYTES;
    return affordable || operations.length === 0 ? history : undefined;
  }

  add(history: SiteHistory, operation: Operation): void {
    // `x[i] += y[j]` is admitted before `y[j]`, but histories are listed in the order in which they finish.
    if (history.operations.length === 0 && this.sites.delete(operation.site))
      this.sites.set(operation.site, history);
    history.operations.push(operation);
    history.beforeUpdate = undefined;
    this.latest = operation;
  }

  /** Forgets the operations so far, so that their storage can be freed. */
  clear(): void {
    this.sites.forEach(({ operations }) => (operations.length = 0));
    this.latest = undefined;
  }

  references(visit: Visit): void {
    for (const { operations, beforeUpdate } of this.sites.values()) {
      visit(beforeUpdate);
      for (const { before, after } of operations) {
        visit(before);
        visit(after);
      }
    }
  }
}
