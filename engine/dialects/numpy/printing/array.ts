import { Unsupported } from '../../../python/errors';
import { dtypes } from '../../../tensor/dtype';
import type { Element } from '../../../tensor/element';
import { forEachCoordinate, formatShape, type Shape, sizeOf } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';
import { formatColumn } from './columns';
import { formatScalar } from './scalar';

const LINE_WIDTH = 75;
/** An array with more elements than this shows only the `EDGE` items at each end of each axis. */
const THRESHOLD = 1000;
const EDGE = 3;
/** Many short axes escape the summary, and Stop cannot interrupt printing. */
const MAX_SHOWN = 2 ** 20;
const IMPLIED_DTYPES = [dtypes.bool, dtypes.int64, dtypes.float64, dtypes.complex128];
const PREFIX = 'array(';

/** `str` of an array, whose storage must be on the host. */
export function arrayStr(tensor: Tensor): string {
  if (tensor.rank === 0) return formatScalar(tensor.dtype, tensor.at([]));
  return bracketed(tensor, { comma: '', margin: 0, width: LINE_WIDTH });
}

/** `repr` of an array, whose storage must be on the host. */
export function arrayRepr(tensor: Tensor): string {
  const { dtype, shape, size, rank } = tensor;
  const body =
    rank === 0
      ? formatColumn(dtype, [tensor.at([])])[0].trimStart()
      : bracketed(tensor, { comma: ',', margin: PREFIX.length, width: LINE_WIDTH - ')'.length });
  const keywords = [];
  if (size > THRESHOLD || (size === 0 && rank > 1)) keywords.push(`shape=${formatShape(shape)}`);
  if (size === 0 || !IMPLIED_DTYPES.includes(dtype)) keywords.push(`dtype=${dtype.name}`);
  if (keywords.length === 0) return `${PREFIX}${body})`;

  const [head, tail] = [`${PREFIX}${body},`, `${keywords.join(', ')})`];
  const lastLine = head.slice(head.lastIndexOf('\n') + 1);
  const fits = `${lastLine} ${tail}`.length <= LINE_WIDTH;
  return head + (fits ? ' ' : newLine(PREFIX.length)) + tail;
}

interface Page {
  readonly comma: string;
  /** The column of the outermost bracket. */
  readonly margin: number;
  readonly width: number;
}

function bracketed(tensor: Tensor, { comma, margin, width }: Page): string {
  const { shape, rank, size } = tensor;
  if (size === 0) return '[]';
  const shown = shape.map((length) => (size > THRESHOLD ? Math.min(length, 2 * EDGE) : length));
  if (sizeOf(shown) > MAX_SHOWN) throw new Unsupported(`printing more than ${MAX_SHOWN} elements at once`);
  const texts = formatColumn(tensor.dtype, shownElements(tensor, shown));
  let next = 0;

  function block(axis: number): string {
    const innermost = axis === rank - 1;
    const items = Array.from({ length: shown[axis] }, () => (innermost ? texts[next++] : block(axis + 1)));
    if (shown[axis] < shape[axis]) items.splice(EDGE, 0, '...');
    const indent = margin + axis + 1;
    // Every row leaves room for all the closing brackets, though only the last has them.
    if (innermost) return `[${wrapped(items, comma, indent, width - rank)}]`;
    return `[${items.join(comma + '\n'.repeat(rank - axis - 2) + newLine(indent))}]`;
  }
  return block(0);
}

function shownElements(tensor: Tensor, shown: Shape): Element[] {
  const skipped = tensor.shape.map((length, axis) => length - shown[axis]);
  const elements: Element[] = [];
  forEachCoordinate(shown, (coordinate) =>
    elements.push(tensor.at(coordinate.map((at, axis) => (at < EDGE ? at : at + skipped[axis])))),
  );
  return elements;
}

function wrapped([first, ...rest]: readonly string[], comma: string, indent: number, width: number): string {
  const lines = [first];
  for (const word of rest) {
    const line = `${lines.pop()}${comma} `;
    if (indent + line.length + word.length <= width) lines.push(line + word);
    else lines.push(line.trimEnd(), word);
  }
  return lines.join(newLine(indent));
}

function newLine(indent: number): string {
  return `\n${' '.repeat(indent)}`;
}
