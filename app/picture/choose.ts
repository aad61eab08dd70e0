import type { CellReport } from '../../engine/notebook/reports';

/** The subscript at the caret: the innermost around it, else the nearest on its line, else the last of all. */
export function subscriptAt({ id, source, subscripts }: CellReport, caret: number | undefined): number {
  const last = subscripts.length - 1;
  if (caret === undefined) return last;
  const nearby = subscripts.flatMap(({ runs }, index) => {
    const { origin, start, end } = runs[0].code.span;
    const between = caret < start ? source.slice(caret, start) : source.slice(end, Math.max(end, caret));
    if (origin !== id || between.includes('\n')) return [];
    // Outside them all, the outermost is the one whose result the line is about.
    return [{ index, distance: between.length, size: between.length === 0 ? end - start : start - end }];
  });
  nearby.sort((a, b) => a.distance - b.distance || a.size - b.size || b.index - a.index);
  return nearby[0]?.index ?? last;
}
