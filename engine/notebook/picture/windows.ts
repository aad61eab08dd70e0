import { type Coordinate, ravel, sizeOf, unravel, upTo } from '../../tensor/shape';
import { summarySentence } from './sentences';
import { drawsSource, type Subject } from './subject';
import type { PanelView, Summary, WindowData, WindowRequest } from './views';

/** Panels up to this size are measured whole. */
const MEASURED_CELLS = 128;

export function summarise(subject: Subject): Summary {
  const { provenance, view } = subject;
  const first = provenance.distinct > 0 && unravel(provenance.nthSelected(0), view.panels[0].shape);
  const panels = view.panels.map((panel) => {
    const size = sizeOf(panel.shape);
    const measured = Math.min(size, MEASURED_CELLS);
    const lengths = upTo(measured).map((i) => {
      const position = Math.round((i / Math.max(1, measured - 1)) * (size - 1));
      return subject.textAt(panel, unravel(position, panel.shape)).length;
    });
    const followsSource = first && (drawsSource(panel) || subject.isMask(panel));
    const start = followsSource
      ? ravel(subject.cellOn(panel, provenance.hitsOn(first).at(0)), panel.shape)
      : 0;
    return { textLength: Math.max(1, ...lengths), start };
  });
  return { sentence: summarySentence(subject), distinct: provenance.distinct, panels };
}

function countAt(subject: Subject, panel: PanelView, cell: Coordinate): number {
  if (drawsSource(panel)) return subject.provenance.hitsOn(cell).count;
  if (subject.isMask(panel)) return Number(subject.elementAt(panel, cell));
  if (panel.role !== 'value') return 1;
  return Number(subject.isStored(cell));
}

export function readWindow(subject: Subject, request: WindowRequest): WindowData {
  const { provenance, view } = subject;
  const panel = view.panels[request.panel];
  const cells = request.positions.map((position) => unravel(position, panel.shape));
  const counts = Float64Array.from(cells, (cell) => countAt(subject, panel, cell));
  const origins = new Float32Array(cells.length);
  if (panel.role === 'source' || panel.role === 'result') {
    const lastRank = provenance.distinct - 1;
    cells.forEach((cell, i) => {
      if (counts[i] === 0) return;
      const source = panel.role === 'source' ? cell : provenance.sourceOf(cell);
      origins[i] = lastRank === 0 ? 0.5 : provenance.rankOf(source) / lastRank;
    });
  }
  const isHit = (axis: number, start: number, end: number): boolean => {
    if (drawsSource(panel)) return provenance.hitsAlong(axis, start, end) > 0;
    return (
      !subject.isMask(panel) || provenance.hitsAlong(subject.termOf(panel).sourceAxes[axis], start, end) > 0
    );
  };
  return {
    texts: request.withTexts ? cells.map((cell) => subject.textAt(panel, cell)) : undefined,
    counts,
    origins,
    stretchesHit: request.stretches.map((list, axis) => list.map(([start, end]) => isHit(axis, start, end))),
  };
}
