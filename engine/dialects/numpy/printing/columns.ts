import { f16round } from '@petamoriken/float16';
import { exponentSuffix } from '../../../python/float-repr';
import { type DType, dtypes, realPart } from '../../../tensor/dtype';
import type { Complex, Element } from '../../../tensor/element';
import { decimalOf, formatNonFinite, positionalParts, signOf } from './digits';
import { formatScalar, SCIENTIFIC_BELOW, scientificFrom } from './scalar';

/** The most digits after the point. */
const PRECISION = 8;
const WIDEST_POSITIONAL_RATIO = 1000;

/** The texts of the elements that an array shows, in one notation and padded to line up. */
export function formatColumn(dtype: DType, elements: readonly Element[]): string[] {
  if (dtype.kind === 'complex') return formatComplexes(elements as Complex[], realPart(dtype));
  if (dtype.kind === 'float' && dtype !== dtypes.bfloat16) return formatFloats(elements as number[], dtype);
  const texts = elements.map((element) => formatScalar(dtype, element));
  if (dtype === dtypes.bfloat16) return texts;
  return padToWidest(texts, dtype.kind === 'bool' ? 'False'.length : 0);
}

function widest(texts: readonly string[]): number {
  return texts.reduce((width, text) => Math.max(width, text.length), 0);
}

function padToWidest(texts: readonly string[], least = 0): string[] {
  const width = Math.max(least, widest(texts));
  return texts.map((text) => text.padStart(width));
}

function formatComplexes(elements: readonly Complex[], part: DType): string[] {
  const [reals, imaginaries] = [elements.map(({ re }) => re), elements.map(({ im }) => im)];
  const tails = formatFloats(imaginaries, part, '+').map((text) => text.replace(/ *$/, 'j$&'));
  return formatFloats(reals, part).map((head, position) => head + tails[position]);
}

function formatFloats(floats: readonly number[], dtype: DType, plus = ''): string[] {
  const finite = floats.filter(Number.isFinite);
  const magnitudes = (needsExponents(finite, dtype) ? scientific : positional)(finite, dtype);
  let next = 0;
  const texts = floats.map((float) =>
    Number.isFinite(float) ? signOf(float, plus) + magnitudes[next++] : formatNonFinite(float, plus),
  );
  return padToWidest(texts);
}

function needsExponents(finite: readonly number[], dtype: DType): boolean {
  const magnitudes = finite.filter((float) => float !== 0).map(Math.abs);
  if (magnitudes.length === 0) return false;
  const least = magnitudes.reduce((a, b) => Math.min(a, b));
  const greatest = magnitudes.reduce((a, b) => Math.max(a, b));
  // NumPy makes these comparisons in the array's own dtype.
  const round = dtype === dtypes.float16 ? f16round : dtype === dtypes.float32 ? Math.fround : Number;
  return (
    greatest >= Math.min(scientificFrom(dtype), 10 ** PRECISION) ||
    least < round(SCIENTIFIC_BELOW) ||
    round(greatest / least) > WIDEST_POSITIONAL_RATIO
  );
}

function positional(finite: readonly number[], dtype: DType): string[] {
  const parts = finite.map((float) =>
    positionalParts(decimalOf(float, dtype, (exponent) => [1, exponent + 1 + PRECISION])),
  );
  const places = widest(parts.map(([, fraction]) => fraction));
  return parts.map(([whole, fraction]) => `${whole}.${fraction.padEnd(places)}`);
}

/** Every element gets as many digits as the longest needs: its own further digits, not zeros. */
function scientific(finite: readonly number[], dtype: DType): string[] {
  const shortest = finite.map((float) => decimalOf(float, dtype, () => [1, 1 + PRECISION]));
  const length = widest(shortest.map(({ digits }) => digits));
  const exponentWidth = widest(shortest.map(({ exponent }) => String(Math.abs(exponent))));
  return finite.map((float) => {
    const { digits, exponent } = decimalOf(float, dtype, () => [length, length]);
    const suffix = exponentSuffix(exponent).replace(/\d+/, (power) => power.padStart(exponentWidth, '0'));
    return `${digits[0]}.${digits.padEnd(length, '0').slice(1)}${suffix}`;
  });
}
