import type { PanelView } from '../../engine/notebook/picture/views';
import { dtypes } from '../../engine/tensor/dtype';
import { formatShape, sizeOf } from '../../engine/tensor/shape';
import { layoutPanel, outerSize, type PanelLayout, scrolls, SMALLEST_WITH_NUMBERS } from './layout';

/** `whole` shrinks cells until a tensor fits. `numbers` keeps them readable, and steps or scrolls instead. */
export type Zoom = 'whole' | 'numbers';

/** The width of the arrow between two panels, as the stylesheet has it. */
const JOINT = 52;
const HEADER_CHARACTER = 8.1;
const TALLEST = 470;
const SCROLLING_HEIGHT = 400;
const SCROLLING_PITCH = 30;
const MOST_CELLS = 20_000;
const MOST_DRAWN_AXES = 6;
const NARROWEST_SHARE = 220;
const ROOMY_PITCHES = [40, 36, 32];
const NUMBER_PITCHES = [...ROOMY_PITCHES, 28, SMALLEST_WITH_NUMBERS];
const SMALL_PITCHES = [16, 14, 12, 10, 8, 7, 6, 5, 4, 3];
const LONGEST_TEXT = { bool: 5, int: 10, uint: 10, float: 6, complex: 11 };

export interface Candidate {
  readonly panel: PanelView;
  /** The longest text that its cells are known to hold. */
  readonly textLength: number;
}

/** What the header says after the name and the shape. */
export function detailOf({ dtype, sharing }: PanelView): string {
  return sharing ? `${dtype} · ${sharing}` : dtype;
}

function headerWidth(panel: PanelView): number {
  const parts = [panel.name, formatShape(panel.shape), detailOf(panel)];
  return Math.ceil(
    HEADER_CHARACTER * (isCompact(panel) ? Math.max(6, panel.name.length) : parts.join(' ').length),
  );
}

/** A scalar that is written needs no more of a header than its name. */
export function isCompact({ role, shape }: PanelView): boolean {
  return role === 'value' && shape.length === 0;
}

/** The largest cells that show the tensor whole, with as few steppers as will do. Failing that, it scrolls. */
function fit({ panel, textLength }: Candidate, width: number, zoom: Zoom): PanelLayout {
  const { shape } = panel;
  const room = { width, height: TALLEST };
  const request = { shape, room, textLength: Math.min(textLength, LONGEST_TEXT[dtypes[panel.dtype].kind]) };
  const pitches = zoom === 'whole' ? [...NUMBER_PITCHES, ...SMALL_PITCHES] : NUMBER_PITCHES;
  const mostSteppers = Math.max(0, shape.length - 2);
  for (let steppers = Math.max(0, shape.length - MOST_DRAWN_AXES); steppers <= mostSteppers; steppers++) {
    if (sizeOf(shape.slice(steppers).map((length) => length || 1)) > MOST_CELLS) continue;
    const fitting = pitches
      .map((pitch) => layoutPanel({ ...request, steppers, pitch }))
      .filter((layout) => !scrolls(layout));
    const best =
      fitting.find(({ wraps, pitch }) => !wraps && pitch >= 28) ??
      fitting.find(({ wraps, pitch }) => !wraps || pitch < ROOMY_PITCHES[0]);
    if (best) return best;
  }
  const window = { width, height: SCROLLING_HEIGHT };
  return layoutPanel({ ...request, room: window, steppers: mostSteppers, pitch: SCROLLING_PITCH });
}

/** Panels take their turn from the narrowest, and each may use an equal share of what is left. */
function sideBySide(
  candidates: readonly Candidate[],
  alone: PanelLayout[],
  width: number,
  zoom: Zoom,
): PanelLayout[] | undefined {
  const slot = (index: number, layout: PanelLayout): number =>
    Math.max(outerSize(layout).width, headerWidth(candidates[index].panel));
  const order = [...candidates.keys()].sort((a, b) => slot(a, alone[a]) - slot(b, alone[b]));
  const layouts = [...alone];
  let left = width - JOINT * (candidates.length - 1);
  for (const [turn, index] of order.entries()) {
    const share = Math.floor(left / (order.length - turn));
    if (share < Math.min(NARROWEST_SHARE, slot(index, alone[index]) / 2)) return undefined;
    layouts[index] = fit(candidates[index], share, zoom);
    left -= slot(index, layouts[index]);
  }
  return left < 0 ? undefined : layouts;
}

/** Whether sharing the row costs a panel its numbers, its overview or most of its size. */
function suffers(shared: PanelLayout, alone: PanelLayout): boolean {
  if (scrolls(alone)) return false;
  if (scrolls(shared) || shared.steppers > alone.steppers) return true;
  return alone.fontSize > 0 ? shared.fontSize === 0 : shared.pitch < Math.min(4, alone.pitch);
}

/** Panels with numbers share one cell size, and so do those without. */
function withCommonPitch(layouts: PanelLayout[]): PanelLayout[] {
  return layouts.map((layout) => {
    const peers = layouts.filter((other) => other.fontSize > 0 === layout.fontSize > 0);
    return layoutPanel({ ...layout, pitch: Math.min(...peers.map((peer) => peer.pitch)) });
  });
}

/** Lays out an operation's panels in `width`: in one row if they can share it, else each as wide as it needs. */
export function arrange(candidates: readonly Candidate[], width: number, zoom: Zoom): PanelLayout[] {
  const alone = candidates.map((candidate) => fit(candidate, width, zoom));
  const row = sideBySide(candidates, alone, width, zoom);
  return withCommonPitch(row && !row.some((layout, index) => suffers(layout, alone[index])) ? row : alone);
}
