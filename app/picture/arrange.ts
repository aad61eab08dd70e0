import type { PanelRole, PanelView } from '../../engine/notebook/picture/views';
import { dtypes } from '../../engine/tensor/dtype';
import { formatShape, sameShape, sizeOf } from '../../engine/tensor/shape';
import { layoutPanel, outerSize, type PanelLayout, scrolls, SMALLEST_WITH_NUMBERS } from './layout';

/** `whole` shrinks cells until a tensor fits. `numbers` keeps them readable, and steps or scrolls instead. */
export type Zoom = 'whole' | 'numbers';

const HEADER_CHARACTER = 8.1;
const TALLEST = 470;
/** A panel may grow this tall rather than lose its numbers. */
const TALLEST_WITH_NUMBERS = 580;
const SCROLLING_HEIGHT = 350;
const SCROLLING_PITCH = 30;
const NARROWEST_SCROLLING = 230;
const MOST_CELLS = 20_000;
const MOST_DRAWN_AXES = 6;
const ROOMY_PITCHES = [40, 36, 32];
const NUMBER_PITCHES = [...ROOMY_PITCHES, 28, SMALLEST_WITH_NUMBERS];
const SMALL_PITCHES = [16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2];
const LONGEST_TEXT = { bool: 1, int: 10, uint: 10, float: 6, complex: 11 };

export interface Candidate {
  readonly panel: PanelView;
  /** The longest text that its cells are known to hold. */
  readonly textLength: number;
}

export interface Placement {
  readonly layout: PanelLayout;
  readonly startsRow: boolean;
}

/** What the header says after the name and the shape. An index's dtype is told only if it is unusual. */
export function detailOf({ role, dtype, sharing }: PanelView): string {
  if (role === 'index' && (dtype === 'int64' || dtype === 'bool')) return '';
  return sharing ? `${dtype} · ${sharing}` : dtype;
}

/** A scalar that is written needs no more of a header than its name. */
export function isCompact({ role, shape }: PanelView): boolean {
  return role === 'value' && shape.length === 0;
}

/** What stands between a panel and the one on its left. */
export function jointOf(
  left: PanelRole,
  role: PanelRole,
): { readonly sign?: 'arrow' | 'assignment'; readonly width: number } {
  if (role === 'index' && left !== 'source') return { width: 28 };
  return { sign: role === 'value' ? 'assignment' : 'arrow', width: 52 };
}

/** The panels whose cells stand for the source's, one for one. They are laid out alike and scroll together. */
export function twinsAmong(panels: readonly PanelView[]): number[] {
  return [...panels.keys()].filter((index) => {
    const { role, dtype, shape } = panels[index];
    const isWholeMask = role === 'index' && dtype === 'bool' && sameShape(shape, panels[0].shape);
    return index === 0 || role === 'after' || isWholeMask;
  });
}

function headerWidth(panel: PanelView): number {
  const parts = isCompact(panel) ? [panel.name] : [panel.name, formatShape(panel.shape), detailOf(panel)];
  return Math.ceil(HEADER_CHARACTER * Math.max(6, parts.join(' ').trim().length));
}

function widthOf(layout: PanelLayout): number {
  return outerSize(layout).width;
}

/** The largest cells that show the tensor whole, with as few steppers as will do. Failing that, it scrolls. */
function fit({ panel: { shape }, textLength }: Candidate, width: number, zoom: Zoom): PanelLayout {
  const pitches = zoom === 'whole' ? [...NUMBER_PITCHES, ...SMALL_PITCHES] : NUMBER_PITCHES;
  const mostSteppers = Math.max(0, shape.length - 2);
  for (let steppers = Math.max(0, shape.length - MOST_DRAWN_AXES); steppers <= mostSteppers; steppers++) {
    if (sizeOf(shape.slice(steppers).map((length) => length || 1)) > MOST_CELLS) continue;
    const fitting = pitches
      .map((pitch) => {
        const height = pitch === SMALLEST_WITH_NUMBERS ? TALLEST_WITH_NUMBERS : TALLEST;
        return layoutPanel({ shape, textLength, steppers, pitch, room: { width, height } });
      })
      .filter((layout) => !scrolls(layout));
    const best =
      fitting.find(({ wraps, pitch }) => !wraps && pitch >= 28) ??
      fitting.find(({ wraps, pitch }) => !wraps || pitch < ROOMY_PITCHES[0]);
    if (best?.fontSize === 0)
      return fitting.find(({ wraps, pitch }) => !wraps && 2 * pitch >= best.pitch) ?? best;
    if (best) return best;
  }
  const room = { width, height: SCROLLING_HEIGHT };
  return layoutPanel({ shape, textLength, room, steppers: mostSteppers, pitch: SCROLLING_PITCH });
}

/** Whether sharing the row costs a panel its numbers, its overview or most of its size, or makes a vector a tower. */
function suffers(shared: PanelLayout, alone: PanelLayout): boolean {
  if (scrolls(alone)) return widthOf(shared) < NARROWEST_SCROLLING;
  if (scrolls(shared) || shared.steppers > alone.steppers) return true;
  if (alone.shape.length === 1 && shared.size.height > Math.max(alone.size.height, SCROLLING_HEIGHT))
    return true;
  return alone.fontSize > 0 ? shared.fontSize === 0 : shared.pitch < Math.min(3, alone.pitch);
}

/** Narrows the widest panel that can bear it, again and again, until all fit in one row or none can. */
function sideBySide(candidates: readonly Candidate[], width: number, zoom: Zoom): PanelLayout[] | undefined {
  const alone = candidates.map((candidate) => fit(candidate, width, zoom));
  const layouts = [...alone];
  const panels = candidates.map(({ panel }) => panel);
  const slot = (index: number): number =>
    Math.max(widthOf(layouts[index]), headerWidth(panels[index])) +
    (index > 0 ? jointOf(panels[index - 1].role, panels[index].role).width : 0);
  const yielding = new Set(panels.keys());
  while (panels.length > 1 && panels.reduce((sum, _, index) => sum + slot(index), 0) > width) {
    const [widest] = [...yielding].sort((a, b) => widthOf(layouts[b]) - widthOf(layouts[a]));
    if (widest === undefined) return undefined;
    const present = widthOf(layouts[widest]);
    const narrower = fit(candidates[widest], present - (scrolls(layouts[widest]) ? 10 : 1), zoom);
    const helps = widthOf(narrower) < present && present > headerWidth(panels[widest]);
    if (helps && !suffers(narrower, alone[widest])) layouts[widest] = narrower;
    else yielding.delete(widest);
  }
  return layouts;
}

/** Each row takes as many panels as can share it, but a value stays with what it is written to. */
function rowsOf(candidates: readonly Candidate[], width: number, zoom: Zoom): PanelLayout[][] {
  for (let count = candidates.length; count > 0; count--) {
    if (count > 1 && candidates[count - 1].panel.role === 'value') continue;
    const row = sideBySide(candidates.slice(0, count), width, zoom);
    if (row) return [row, ...rowsOf(candidates.slice(count), width, zoom)];
  }
  return [];
}

/** Panels with numbers share one cell size, and so do those without. `widest` is how wide each may become. */
function withCommonPitch(layouts: PanelLayout[], widest: number[]): PanelLayout[] {
  return layouts.map((layout, index) => {
    const peers = layouts.filter((other) => other.fontSize > 0 === layout.fontSize > 0);
    const pitch = Math.min(...peers.map((peer) => peer.pitch));
    const tries = [layout.room.width, widest[index]].map((width) =>
      layoutPanel({ ...layout, pitch, room: { ...layout.room, width } }),
    );
    return (
      tries.find((tried) => widthOf(tried) <= widest[index] && scrolls(tried) === scrolls(layout)) ?? layout
    );
  });
}

/** Lays out an operation's panels in `width`, in as few rows as will do. */
export function arrange(candidates: readonly Candidate[], width: number, zoom: Zoom): Placement[] {
  const twins = twinsAmong(candidates.map(({ panel }) => panel));
  const lengths = candidates.map(({ panel, textLength }) =>
    Math.min(textLength, LONGEST_TEXT[dtypes[panel.dtype].kind]),
  );
  const sized = candidates.map(({ panel }, index) => ({
    panel,
    textLength: twins.includes(index) ? Math.max(...twins.map((twin) => lengths[twin])) : lengths[index],
  }));
  const rows = rowsOf(sized, width, zoom);
  const own = rows.flat();
  const [narrowest] = twins.map((twin) => own[twin]).sort((a, b) => widthOf(a) - widthOf(b));
  const alike = own.map((layout, index) => (twins.includes(index) ? narrowest : layout));
  const places = rows.flatMap((row) =>
    row.map((_, place) => ({ startsRow: place === 0, isAlone: row.length === 1 })),
  );
  const widest = alike.map((layout, index) =>
    places[index].isAlone && !twins.includes(index) ? width : widthOf(layout),
  );
  return withCommonPitch(alike, widest).map((layout, index) => ({
    layout,
    startsRow: places[index].startsRow,
  }));
}
