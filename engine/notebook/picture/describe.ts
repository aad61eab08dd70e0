import { type Shape, upTo } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import type { Operation, TermUse } from '../../trace/operation';
import type { AxisView, OperationView, PanelRole, PanelView, TermView } from './views';

const HUES = 6;
const LONGEST_NAME = 20;

/** The code itself if it is short, in parentheses where a subscript would otherwise bind to a part of it. */
function nameOf(code: string | undefined, otherwise: string): string {
  if (code === undefined || code.length > LONGEST_NAME || code.includes('\n')) return otherwise;
  let depth = 0;
  const outsideBrackets = [...code].filter((character) => {
    if ('(['.includes(character)) depth++;
    const isOutside = depth === 0;
    if (')]'.includes(character)) depth--;
    return isOutside;
  });
  const bindsTightly = /^([\p{L}\p{N}_.]*|-[\d.]+)$/u.test(outsideBrackets.join(''));
  return bindsTightly ? code : `(${code})`;
}

/** Where there are several, those without a short name are numbered by their place in the index. */
export function termName(term: TermUse, terms: readonly TermUse[]): string {
  const place = terms.filter(({ tensor }) => tensor).length > 1 ? terms.indexOf(term) : '';
  return nameOf(term.code?.text, `${term.kind === 'mask' ? 'mask' : 'index'}${place}`);
}

function termWith(terms: readonly TermUse[], test: (term: TermUse) => boolean): number | undefined {
  const term = terms.findIndex(test);
  return term < 0 ? undefined : term;
}

function sourceAxesOf({ source, terms }: Operation): AxisView[] {
  return upTo(source.rank).map((axis) => ({
    hue: axis % HUES,
    term: termWith(terms, (term) => term.sourceAxes.includes(axis)),
  }));
}

/** An axis keeps the hue of the source axis that it follows. A new one takes a hue that is free, if any is. */
function resultAxesOf({ map, terms }: Operation): AxisView[] {
  const followed = map.shape.map((_, axis) =>
    map.rules.findIndex((rule) => rule.kind === 'affine' && rule.steps[axis] !== 0),
  );
  const unused = upTo(HUES)
    .map((offset) => (map.domain.length + offset) % HUES)
    .filter((hue) => !followed.includes(hue));
  return followed.map((sourceAxis, axis) => ({
    hue: (sourceAxis < 0 ? (unused.shift() ?? axis) : sourceAxis) % HUES,
    term:
      termWith(terms, (term) => term.resultAxes.includes(axis) && (term.tensor?.rank ?? 0) > 0) ??
      termWith(terms, (term) => term.resultAxes.includes(axis)),
  }));
}

/** Pairs a shape with the last of `axes`, as broadcasting does. Its extra leading axes have no partner. */
export function alignToLast<T>(shape: Shape, axes: readonly T[]): (T | undefined)[] {
  return shape.map((_, axis) => axes[axis + axes.length - shape.length]);
}

function panelsOf(operation: Operation, sourceAxes: AxisView[], resultAxes: AxisView[]): PanelView[] {
  const { site, source, terms } = operation;
  const panel = (role: PanelRole, name: string, tensor: Tensor, axes: AxisView[]): PanelView => ({
    role,
    name,
    shape: tensor.shape,
    dtype: tensor.dtype.name,
    axes: alignToLast(tensor.shape, axes).map((axis) => axis ?? { hue: HUES - 1 }),
  });
  const indices = terms.flatMap((use, term) => {
    if (!use.tensor) return [];
    const axes =
      use.kind === 'mask'
        ? use.sourceAxes.map((axis) => sourceAxes[axis])
        : use.resultAxes.map((axis) => ({ hue: resultAxes[axis].hue, term }));
    return [{ ...panel('index', termName(use, terms), use.tensor, axes), term }];
  });
  const sourceName = nameOf(site.target.text, 'source');
  if (operation.kind === 'read') {
    const { result, sharing } = operation;
    return [
      panel('source', sourceName, source, sourceAxes),
      ...indices,
      { ...panel('result', site.assignedTo ?? 'result', result, resultAxes), sharing },
    ];
  }
  // A write already draws its target twice, so a list that can be read in the code is left out.
  const isSpelledOut = ({ name }: PanelView): boolean => /^\[[-\d, ]*\]$/.test(name);
  return [
    panel('before', sourceName, source, sourceAxes),
    ...indices.filter((index) => !isSpelledOut(index)),
    panel(
      'value',
      nameOf(operation.readsOwnWrites ? undefined : site.value?.text, 'value'),
      operation.value,
      resultAxes,
    ),
    panel('after', sourceName, source, sourceAxes),
  ];
}

/** Reads no elements. */
export function describeOperation(id: number, operation: Operation): OperationView {
  const { kind, site, map } = operation;
  const [sourceAxes, resultAxes] = [sourceAxesOf(operation), resultAxesOf(operation)];
  const terms = operation.terms.map((term): TermView => {
    const axis: AxisView | undefined = sourceAxes[term.sourceAxes[0]] ?? resultAxes[term.resultAxes[0]];
    return { kind: term.kind, code: term.code, hue: axis?.hue };
  });
  return {
    id,
    kind,
    code: site.whole,
    assignment: kind === 'write' ? `${site.operator ?? ''}=` : undefined,
    terms,
    shape: map.shape,
    panels: panelsOf(operation, sourceAxes, resultAxes),
  };
}
