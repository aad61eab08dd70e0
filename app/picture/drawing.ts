import { createStore } from 'zustand';
import type { PictureQueries } from '../../engine/notebook/picture/queries';
import type {
  CellRef,
  Link,
  OperationView,
  PanelView,
  Summary,
  TermSelection,
  WindowData,
  WindowRequest,
} from '../../engine/notebook/picture/views';
import { sameShape, upTo } from '../../engine/tensor/shape';
import { arrange, type Placement, twinsAmong, type Zoom } from './arrange';
import { isEmpty } from './layout';
import { place, type Scene } from './scene';
import { homeViewport, isInView, sliceOf, type Viewport, viewportShowing } from './viewport';

export type Queries = Pick<PictureQueries, keyof PictureQueries>;

/** One panel as it is on screen. */
export interface Sheet extends Placement {
  readonly panel: PanelView;
  readonly viewport: Viewport;
  readonly scene: Scene;
  /** Absent in an outline. */
  readonly data?: WindowData;
}

export interface DrawingState {
  readonly sheets: readonly Sheet[];
  /** The keyboard's cell, which a click also sets. */
  readonly cursor?: CellRef;
  readonly link?: Link & { readonly focus: CellRef };
  readonly selection?: TermSelection & { readonly term: number };
}

const STEPPER_BINS = 32;
/** Long enough to cross a gap between blocks, or to reach an edge marker. */
const HOVER_GRACE_MS = 200;

/** Splits a stepper's axis for the bar that shows which slices hold selected elements. */
export function binsOf(length: number): [start: number, end: number][] {
  const count = Math.min(length, STEPPER_BINS);
  return upTo(count).map((bin) => [
    Math.floor((bin * length) / count),
    Math.floor(((bin + 1) * length) / count),
  ]);
}

/** The stretches of an axis are its stepper's bins, or its ticks in order. */
function requestFor({ layout, scene }: Sheet, panel: number): WindowRequest {
  return {
    panel,
    positions: scene.cells.map((cell) => cell.position),
    withTexts: layout.fontSize > 0,
    stretches: layout.shape.map((length, axis) =>
      axis < layout.steppers
        ? binsOf(length)
        : scene.ticks.filter((tick) => tick.axis === axis).map(({ index }) => [index, index + 1]),
    ),
  };
}

function sheetOf(panel: PanelView, { layout, startsRow }: Placement, viewport: Viewport): Sheet {
  return { panel, layout, startsRow, viewport, scene: place(layout, viewport, panel.name) };
}

function sameCell(a: CellRef | undefined, b: CellRef | undefined): boolean {
  return a?.panel === b?.panel && a?.position === b?.position;
}

/**
 * One operation at one width: its windows and what is lit in them. Changes are fetched one request at a time,
 * the newest wish first, and appear only with their data, so nothing flickers.
 */
export class Drawing {
  readonly store = createStore<DrawingState>(() => ({ sheets: [] }));
  private readonly wanted = new Map<number, Viewport>();
  private hovered: CellRef | undefined;
  /** The cell whose partners were last brought into view. After that, the user may move them away. */
  private followed: CellRef | undefined;
  private term: number | undefined;
  private isHighlightDue = false;
  private isFetching = false;
  private leaving: ReturnType<typeof setTimeout> | undefined;

  /** Without `source` it is an outline: the right size and headers, at no cost to the worker. */
  constructor(
    readonly view: OperationView,
    width: number,
    readonly zoom: Zoom,
    readonly source?: { readonly queries: Queries; readonly summary: Summary },
  ) {
    const known = source?.summary.panels;
    const candidates = view.panels.map((panel, i) => ({ panel, textLength: known?.[i].textLength ?? 1 }));
    const sheets = arrange(candidates, width, zoom).map((placement, i) => {
      const { layout } = placement;
      const home = homeViewport(layout);
      const viewport =
        known && !isEmpty(layout) ? viewportShowing(layout, home, known[i].start, 'start') : home;
      return sheetOf(view.panels[i], placement, viewport);
    });
    this.store.setState({ sheets });
  }

  /** `undefined` if the operation is gone. */
  static async open(
    queries: Queries,
    view: OperationView,
    width: number,
    zoom: Zoom,
  ): Promise<Drawing | undefined> {
    const summary = await queries.summary(view.id);
    if (!summary) return undefined;
    const drawing = new Drawing(view, width, zoom, { queries, summary });
    return (await drawing.fill(queries, new Map(drawing.sheets.entries()))) ? drawing : undefined;
  }

  get sheets(): readonly Sheet[] {
    return this.store.getState().sheets;
  }

  /** Includes a move whose window has not arrived yet. */
  viewportOf(panel: number): Viewport {
    return this.wanted.get(panel) ?? this.sheets[panel].viewport;
  }

  moveTo(panel: number, change: Partial<Viewport>): void {
    const from = this.viewportOf(panel);
    const to = { ...from, ...change };
    if (to.x === from.x && to.y === from.y && sameShape(to.slice, from.slice)) return;
    const twins = twinsAmong(this.view.panels);
    for (const moved of twins.includes(panel) ? twins : [panel]) this.wanted.set(moved, to);
    this.refresh();
  }

  reveal({ panel, position }: CellRef, alignment: 'nearest' | 'start'): void {
    this.moveTo(
      panel,
      viewportShowing(this.sheets[panel].layout, this.viewportOf(panel), position, alignment),
    );
  }

  hover(cell: CellRef | undefined): void {
    this.holdHover();
    if (sameCell(cell, this.hovered)) return;
    this.hovered = cell;
    this.refresh();
  }

  releaseHover(): void {
    this.leaving ??= setTimeout(() => this.hover(undefined), HOVER_GRACE_MS);
  }

  holdHover(): void {
    clearTimeout(this.leaving);
    this.leaving = undefined;
  }

  setCursor(cursor: CellRef | undefined): void {
    if (cursor) this.hovered = this.followed = undefined;
    this.store.setState({ cursor });
    this.refresh();
  }

  lightTerm(term: number | undefined): void {
    if (term === this.term) return;
    this.term = term;
    this.refresh();
  }

  /** Puts the cursor on the `nth` selected element, in the source's order. */
  async goToSelected(nth: number): Promise<void> {
    const position = await this.source?.queries.nthSelected(this.view.id, nth);
    if (position === undefined) return;
    this.setCursor({ panel: 0, position });
    this.reveal({ panel: 0, position }, 'start');
  }

  /** The cell in the next panel on the cursor's first route. */
  async partnerOf(cell: CellRef): Promise<CellRef | undefined> {
    const link = await this.source?.queries.link(this.view.id, cell, this.visible());
    return link?.paths[0]?.[(cell.panel + 1) % this.sheets.length];
  }

  private visible(): number[][] {
    return this.sheets.map(({ scene }) => scene.cells.map((cell) => cell.position));
  }

  private refresh(): void {
    this.isHighlightDue = true;
    if (!this.source || this.isFetching) return;
    this.isFetching = true;
    void this.catchUp(this.source.queries);
  }

  private async catchUp(queries: Queries): Promise<void> {
    try {
      while (this.isHighlightDue) {
        this.isHighlightDue = false;
        const moves = [...this.wanted];
        if (moves.length > 0) {
          const moved = moves.map(
            ([i, to]) => [i, sheetOf(this.view.panels[i], this.sheets[i], to)] as const,
          );
          await this.fill(queries, new Map(moved));
          for (const [i, to] of moves) if (this.wanted.get(i) === to) this.wanted.delete(i);
        }
        await this.highlight(queries);
      }
    } finally {
      this.isFetching = false;
    }
  }

  private async fill(queries: Queries, sheets: ReadonlyMap<number, Sheet>): Promise<boolean> {
    const requests = [...sheets].map(([panel, sheet]) => requestFor(sheet, panel));
    const windows = await queries.windows(this.view.id, requests);
    if (!windows) return false;
    const filled = [...this.sheets];
    requests.forEach(({ panel }, i) => (filled[panel] = { ...sheets.get(panel)!, data: windows[i] }));
    this.store.setState({ sheets: filled });
    return true;
  }

  /** A hovered cell comes before a lit term, and that before the cursor. */
  private async highlight(queries: Queries): Promise<void> {
    const { term, view } = this;
    const { cursor } = this.store.getState();
    const focus = this.hovered ?? (term === undefined ? cursor : undefined);
    const isNew = !sameCell(focus, this.followed);
    this.followed = focus;
    if (focus) {
      const link = await queries.link(view.id, focus, this.visible());
      this.store.setState({ link: link && { ...link, focus }, selection: undefined });
      if (link && isNew) this.followPartners(link, focus, focus === cursor);
    } else if (term !== undefined) {
      const selection = await queries.selection(view.id, term, this.visible());
      this.store.setState({ link: undefined, selection: selection && { ...selection, term } });
    } else {
      this.store.setState({ link: undefined, selection: undefined });
    }
  }

  /** Steppers follow any focus. Only the cursor scrolls a panel, or a passing pointer would lose the user's place. */
  private followPartners({ paths }: Link, focus: CellRef, mayScroll: boolean): void {
    const twins = twinsAmong(this.view.panels);
    const staying = twins.includes(focus.panel) ? twins : [focus.panel];
    for (const { panel, position } of paths[0] ?? []) {
      const { layout, viewport } = this.sheets[panel];
      if (staying.includes(panel) || paths.some((path) => isInView(layout, viewport, path[panel].position)))
        continue;
      if (mayScroll) this.reveal({ panel, position }, 'start');
      else this.moveTo(panel, { slice: sliceOf(layout, position) });
    }
  }
}
