import { toPython } from '../../dialects/numpy/elements';
import { formatScalar } from '../../dialects/numpy/printing/scalar';
import type { PyNumber } from '../../python/scalars';
import type { Element } from '../../tensor/element';
import { type Coordinate, sameShape, type Shape, sizeOf, unravel, upTo } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import type { Operation, TermUse } from '../../trace/operation';
import { type Hits, Provenance } from '../../trace/provenance';
import { firstWhere } from '../../trace/sorted';
import { alignToLast, describeOperation } from './describe';
import type { OperationView, PanelRole, PanelView } from './views';

export function drawsSource({ role }: PanelView): boolean {
  return role === 'source' || role === 'before' || role === 'after';
}

/** A value cell with more routes than this is taken to be stored, so that a window stays quick. */
const MOST_TRIED_ROUTES = 256;
const NO_ROUTES: Hits = { count: 0, at: () => [] };

/** The cell of a broadcast tensor that serves a result coordinate. */
export function broadcastCell(shape: Shape, along: Coordinate): number[] {
  return alignToLast(shape, along).map((at, axis) => (shape[axis] === 1 ? 0 : at!));
}

/**
 * An operation whose data is on the host, seen as panels. Each coordinate of the selection is a *route*,
 * which passes through one cell of every panel.
 */
export class Subject {
  readonly view: OperationView;
  readonly provenance: Provenance;
  private readonly termProvenances: Provenance[] = [];

  constructor(
    id: number,
    readonly operation: Operation,
  ) {
    this.view = describeOperation(id, operation);
    this.provenance = new Provenance(operation.map, operation.source.shape, operation.before);
  }

  /** The map of one term alone, which selects something even where another term leaves the result empty. */
  provenanceOfTerm(term: number): Provenance {
    const { map, terms, before } = this.operation;
    const { sourceAxes, resultAxes } = terms[term];
    const domain = sourceAxes.map((axis) => map.domain[axis]);
    const shape = map.shape.map((length, axis) => (resultAxes.includes(axis) ? length : 1));
    if (sameShape(domain, map.domain) && sameShape(shape, map.shape)) return this.provenance;
    const rules = sourceAxes.map((axis) => map.rules[axis]);
    return (this.termProvenances[term] ??= new Provenance({ shape, domain, rules }, domain, before));
  }

  panel(role: PanelRole): PanelView {
    return this.view.panels.find((panel) => panel.role === role)!;
  }

  termOf(panel: PanelView): TermUse {
    return this.operation.terms[panel.term!];
  }

  isMask(panel: PanelView): boolean {
    return panel.role === 'index' && this.termOf(panel).kind === 'mask';
  }

  elementAt(panel: PanelView, cell: Coordinate): Element {
    const { before, after } = this.operation;
    const moment = panel.role === 'result' || panel.role === 'after' ? after : before;
    return moment.read(this.tensorOf(panel), cell);
  }

  numberAt(panel: PanelView, cell: Coordinate): PyNumber {
    return toPython(this.tensorOf(panel).dtype, this.elementAt(panel, cell)) as PyNumber;
  }

  textAt(panel: PanelView, cell: Coordinate): string {
    return formatScalar(this.tensorOf(panel).dtype, this.elementAt(panel, cell));
  }

  /** The cell of a panel that a route passes through. */
  cellOn(panel: PanelView, route: Coordinate): Coordinate {
    if (panel.role === 'result') return route;
    if (drawsSource(panel)) return this.provenance.sourceOf(route);
    if (this.isMask(panel)) {
      const source = this.provenance.sourceOf(route);
      return this.termOf(panel).sourceAxes.map((axis) => source[axis]);
    }
    return broadcastCell(
      panel.shape,
      this.selectionAxesOf(panel).map((axis) => route[axis]),
    );
  }

  routesThrough(panel: PanelView, cell: Coordinate): Hits {
    if (drawsSource(panel)) return this.provenance.hitsOn(cell);
    if (sizeOf(this.view.shape) === 0) return NO_ROUTES;
    if (this.isMask(panel)) return this.routesThroughMask(panel, cell);
    return this.routesWith(this.axesFixedBy(panel, cell));
  }

  /** Whether a cell of a write's value reaches the target, as opposed to being overwritten wherever it goes. */
  isStored(cell: Coordinate): boolean {
    const size = sizeOf(this.view.shape);
    if (this.provenance.distinct === size) return size > 0;
    const fixed = this.axesFixedBy(this.panel('value'), cell);
    // Routes that differ only along a slice win or lose together.
    for (const axis of this.view.shape.keys())
      if (!this.operation.terms.some((term) => term.tensor && term.resultAxes.includes(axis)))
        fixed.set(axis, 0);
    const routes = this.routesWith(fixed);
    return routes.count > MOST_TRIED_ROUTES || upTo(routes.count).some((nth) => this.wins(routes.at(nth)));
  }

  /** Whether no later route writes to the same element. */
  private wins(route: Coordinate): boolean {
    const hits = this.provenance.hitsOn(this.provenance.sourceOf(route));
    return sameShape(hits.at(hits.count - 1), route);
  }

  /** The coordinates that all routes through a cell of a broadcast tensor share. */
  private axesFixedBy(panel: PanelView, cell: Coordinate): Map<number, number> {
    const fixed = new Map<number, number>();
    alignToLast(panel.shape, this.selectionAxesOf(panel)).forEach((axis, own) => {
      if (panel.shape[own] > 1) fixed.set(axis!, cell[own]);
    });
    return fixed;
  }

  /** The true entries lie in row-major order along one axis of the selection, so bisection finds this one. */
  private routesThroughMask(panel: PanelView, cell: Coordinate): Hits {
    if (!this.elementAt(panel, cell)) return NO_ROUTES;
    const axis = this.termOf(panel).resultAxes.at(-1)!;
    const length = this.view.shape[axis];
    const compare = (entry: number): number => {
      const route = this.view.shape.map((_, other) => (other === axis ? entry : 0));
      const differences = this.cellOn(panel, route).map((at, own) => at - cell[own]);
      return differences.find((difference) => difference !== 0) ?? 0;
    };
    const isBroadcast = compare(0) === 0 && compare(length - 1) === 0;
    if (isBroadcast) return this.routesWith(new Map());
    return this.routesWith(new Map([[axis, firstWhere(length, (entry) => compare(entry) >= 0)]]));
  }

  private routesWith(fixed: ReadonlyMap<number, number>): Hits {
    const free = this.view.shape.map((length, axis) => (fixed.has(axis) ? 1 : length));
    return { count: sizeOf(free), at: (nth) => unravel(nth, free).map((at, axis) => fixed.get(axis) ?? at) };
  }

  private selectionAxesOf(panel: PanelView): readonly number[] {
    return panel.role === 'index' ? this.termOf(panel).resultAxes : [...this.view.shape.keys()];
  }

  private tensorOf(panel: PanelView): Tensor {
    const { operation } = this;
    if (drawsSource(panel)) return operation.source;
    if (panel.role === 'index') return this.termOf(panel).tensor!;
    return operation.kind === 'read' ? operation.result : operation.value;
  }
}
