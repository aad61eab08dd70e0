import { arithmetic, compareNumbers } from '../../python/arithmetic';
import { PyError } from '../../python/errors';
import type { BinaryOperator } from '../../python/object';
import type { PyNumber } from '../../python/scalars';
import { type Coordinate, upTo } from '../../tensor/shape';
import type { Write } from '../../trace/operation';
import type { Hits } from '../../trace/provenance';
import { termName } from './describe';
import { code, counted, plain, times } from './sentences';
import { broadcastCell, drawsSource, type Subject } from './subject';
import type { Link, PanelView, Phrase } from './views';

const LISTED_CELLS = 4;

function subscript(name: string, parts: readonly (number | string)[]): string {
  return parts.length === 0 ? name : `${name}[${parts.join(', ')}]`;
}

function strong(panel: PanelView, cell: Coordinate): Phrase {
  return { text: subscript(panel.name, cell), style: 'strong' };
}

/** Joins with `=`, dropping a side that only repeats the one before. */
function chain(sides: Phrase[]): Phrase[] {
  return sides
    .filter((side, i) => side.text !== sides[i - 1]?.text)
    .flatMap((side, i) => (i === 0 ? [side] : [code(' = '), side]));
}

/** `x[0, 1, [0, 2][1]]`: the source cell, with each looked-up coordinate as the entry that gave it. */
function spelledOut(subject: Subject, route: Coordinate): Phrase {
  const parts: (number | string)[] = subject.provenance.sourceOf(route);
  for (const term of subject.operation.terms) {
    if (term.kind !== 'array') continue;
    const along = term.resultAxes.map((axis) => route[axis]);
    parts[term.sourceAxes[0]] = subscript(
      termName(term, subject.operation.terms),
      broadcastCell(term.tensor!.shape, along),
    );
  }
  return code(subscript(subject.view.panels[0].name, parts));
}

function listOf(subject: Subject, panel: PanelView, routes: Hits): Phrase[] {
  const shown = upTo(Math.min(routes.count, LISTED_CELLS));
  const cells = shown.map((nth) => subscript(panel.name, subject.cellOn(panel, routes.at(nth))));
  return [code([...cells, ...(routes.count > shown.length ? ['…'] : [])].join(', '))];
}

function readEquation(subject: Subject, route: Coordinate): Phrase[] {
  const [source, cell] = [subject.panel('source'), subject.provenance.sourceOf(route)];
  const [lookedUp, direct] = [spelledOut(subject, route), strong(source, cell)];
  return chain([
    strong(subject.panel('result'), route),
    ...(lookedUp.text === direct.text ? [] : [lookedUp]),
    direct,
    code(subject.textAt(source, cell)),
  ]);
}

/** Whether Python's own arithmetic agrees, as it does not after a cast or an overflow. */
function givesExactly(operator: BinaryOperator, a: PyNumber, b: PyNumber, result: PyNumber): boolean {
  try {
    return compareNumbers('==', arithmetic(operator, a, b) as PyNumber, result);
  } catch (error) {
    if (error instanceof PyError) return false;
    throw error;
  }
}

/** Of the route that wins. */
function writeEquation(subject: Subject, { site }: Write, route: Coordinate): Phrase[] {
  const [before, value, after] = [subject.panel('before'), subject.panel('value'), subject.panel('after')];
  const [cell, valueCell] = [subject.provenance.sourceOf(route), subject.cellOn(value, route)];
  const [old, stored] = [subject.textAt(before, cell), subject.textAt(after, cell)];
  const operands = [subscript(value.name, valueCell), subject.textAt(value, valueCell)];
  const target = [strong(after, cell), spelledOut(subject, route)];
  if (site.operator) {
    const left = site.operator === '**' && old.startsWith('-') ? `(${old})` : old;
    const sums = operands.map((operand) => code(`${left} ${site.operator} ${operand}`));
    // A float's rounding goes without saying.
    const isExact =
      ['float', 'complex'].includes(subject.operation.source.dtype.kind) ||
      givesExactly(
        site.operator,
        subject.numberAt(before, cell),
        subject.numberAt(value, valueCell),
        subject.numberAt(after, cell),
      );
    if (isExact) return chain([...target, ...sums, code(stored)]);
    return [...chain([...target, ...sums]), plain(', stored as '), code(stored)];
  }
  const cast = stored === operands[1] ? [] : [plain(', stored as '), code(stored)];
  return [
    ...chain([...target, ...operands.map((operand) => code(operand))]),
    ...cast,
    plain(', was '),
    code(old),
  ];
}

function duplicateRemark(subject: Subject, { site }: Write, writers: Hits): Phrase[] {
  if (writers.count === 1) return [];
  const value = subject.panel('value');
  const winner = subject.cellOn(value, writers.at(writers.count - 1));
  const listed = `This element is listed ${times(writers.count)}`;
  const outcome = site.operator ? `${listed} but is updated only once` : listed;
  if (winner.length === 0) return [plain(`${outcome}.`)];
  return [plain(`${outcome}. The last, `), code(subscript(value.name, winner)), plain(', wins.')];
}

export function explainCell(
  subject: Subject,
  panel: PanelView,
  cell: Coordinate,
  routes: Hits,
): Pick<Link, 'equation' | 'remark'> {
  const { operation, provenance } = subject;
  const itself = chain([strong(panel, cell), code(subject.textAt(panel, cell))]);
  if (routes.count === 0) {
    const verb = !drawsSource(panel)
      ? 'Selects nothing'
      : operation.kind === 'read'
        ? 'Not selected'
        : 'Not written';
    return { equation: itself, remark: [plain(`${verb}.`)] };
  }
  const outcome = subject.view.panels.at(-1)!;
  if (routes.count > 1 && !drawsSource(panel)) {
    const uses = counted(routes.count, operation.kind === 'read' ? 'element' : 'write');
    const list = listOf(subject, outcome, routes);
    return { equation: itself, remark: [plain(`Used for ${uses}: `), ...list] };
  }
  const sharing = provenance.hitsOn(provenance.sourceOf(routes.at(0)));
  if (operation.kind === 'write') {
    const equation = writeEquation(subject, operation, sharing.at(sharing.count - 1));
    return { equation, remark: duplicateRemark(subject, operation, sharing) };
  }
  const repeats = [plain(`Read ${times(sharing.count)}: `), ...listOf(subject, outcome, sharing)];
  return { equation: readEquation(subject, routes.at(0)), remark: sharing.count > 1 ? repeats : [] };
}
