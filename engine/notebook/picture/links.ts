import { type Coordinate, ravel, sizeOf, unravel, upTo } from '../../tensor/shape';
import { explainCell } from './equations';
import { termSentence } from './sentences';
import { drawsSource, type Subject } from './subject';
import type { CellRef, Link, TermSelection } from './views';

const DRAWN_PATHS = 8;
const FOLLOWED_ROUTES = 1024;
/** How many of a visible cell's own routes are tried, from each end, to see if one passes through the focus. */
const TRIED_ROUTES = 4;

/** For each panel, the positions of the cells on screen. */
export type Visible = readonly (readonly number[])[];

export function linkOf(subject: Subject, focus: CellRef, visible: Visible): Link {
  const { panels } = subject.view;
  const focused = panels[focus.panel];
  const cell = unravel(focus.position, focused.shape);
  const routes = subject.routesThrough(focused, cell);
  const positionOn = (panel: number, route: Coordinate): number =>
    ravel(subject.cellOn(panels[panel], route), panels[panel].shape);
  const followed = upTo(Math.min(routes.count, FOLLOWED_ROUTES)).map((nth) => routes.at(nth));
  const partners = panels.map((panel, index) => {
    const positions = new Set(followed.map((route) => positionOn(index, route)));
    if (drawsSource(panel) && drawsSource(focused)) positions.add(focus.position);
    for (const position of routes.count > followed.length ? visible[index] : []) {
      const own = subject.routesThrough(panel, unravel(position, panel.shape));
      const tried = upTo(Math.min(own.count, TRIED_ROUTES)).flatMap((nth) => [nth, own.count - 1 - nth]);
      if (tried.some((nth) => positionOn(focus.panel, own.at(nth)) === focus.position))
        positions.add(position);
    }
    return [...positions];
  });
  const paths = followed
    .slice(0, DRAWN_PATHS)
    .map((route) => panels.map((_, panel) => ({ panel, position: positionOn(panel, route) })));
  return { paths, count: routes.count, partners, ...explainCell(subject, focused, cell, routes) };
}

export function selectionOf(subject: Subject, term: number, visible: Visible): TermSelection {
  const { operation, view } = subject;
  const { kind, sourceAxes, tensor } = operation.terms[term];
  const alone = subject.provenanceOfTerm(term);
  const selects = (own: Coordinate): boolean =>
    kind === 'mask'
      ? tensor!.size > 0 && operation.before.read(tensor!, own) === 1
      : alone.hitsOn(own).count > 0;
  const cells = view.panels.map((panel, index) =>
    visible[index].filter((position) => {
      const cell = unravel(position, panel.shape);
      if (drawsSource(panel)) return selects(sourceAxes.map((axis) => cell[axis]));
      return panel.term === term && (kind !== 'mask' || selects(cell));
    }),
  );
  const among = sizeOf(sourceAxes.map((axis) => operation.source.shape[axis]));
  return { cells, sentence: termSentence(subject, term, alone.distinct, among) };
}
