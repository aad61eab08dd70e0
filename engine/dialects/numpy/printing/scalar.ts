import { exponentSuffix } from '../../../python/float-repr';
import { type DType, dtypes, realPart } from '../../../tensor/dtype';
import type { Complex, Element } from '../../../tensor/element';
import { type Decimal, decimalOf, formatNonFinite, positionalParts, signOf } from './digits';

/** Floats outside `[SCIENTIFIC_BELOW, scientificFrom(dtype))` print with an exponent. */
export const SCIENTIFIC_BELOW = 1e-4;

export function scientificFrom(dtype: DType): number {
  return dtype === dtypes.float16 ? 1e3 : dtype === dtypes.float32 ? 1e6 : 1e16;
}

/** `str` of a NumPy scalar. */
export function formatScalar(dtype: DType, element: Element): string {
  switch (dtype.kind) {
    case 'bool':
      return element ? 'True' : 'False';
    case 'int':
    case 'uint':
      return String(element);
    case 'float':
      if (dtype === dtypes.bfloat16) return formatBfloat16(element as number);
      return formatFloat(element as number, dtype).replace(/^-?\d+$/, '$&.0');
    case 'complex':
      return formatComplex(element as Complex, realPart(dtype));
  }
}

/** `repr` of a NumPy scalar. */
export function scalarRepr(dtype: DType, element: Element): string {
  const text = formatScalar(dtype, element);
  if (dtype === dtypes.bfloat16) return text;
  if (dtype === dtypes.bool) return `np.${text}_`;
  return `np.${dtype.name}${text.startsWith('(') ? text : `(${text})`}`;
}

function formatFloat(float: number, dtype: DType, plus = ''): string {
  if (!Number.isFinite(float)) return formatNonFinite(float, plus);
  const magnitude = Math.abs(float);
  const scientific = float !== 0 && (magnitude < SCIENTIFIC_BELOW || magnitude >= scientificFrom(dtype));
  return signOf(float, plus) + formatDecimal(decimalOf(float, dtype), scientific);
}

/** ml_dtypes prints six significant digits, like C's `%g`, rather than the fewest that identify the value. */
function formatBfloat16(float: number): string {
  if (!Number.isFinite(float)) return formatNonFinite(float);
  const decimal = decimalOf(float, dtypes.float64, () => [6, 6]);
  return signOf(float) + formatDecimal(decimal, decimal.exponent < -4 || decimal.exponent >= 6);
}

function formatComplex({ re, im }: Complex, part: DType): string {
  if (Object.is(re, 0)) return `${formatFloat(im, part)}j`;
  return `(${formatFloat(re, part)}${formatFloat(im, part, '+')}j)`;
}

function formatDecimal(decimal: Decimal, scientific: boolean): string {
  const [whole, fraction] = positionalParts(scientific ? { ...decimal, exponent: 0 } : decimal);
  return whole + (fraction && `.${fraction}`) + (scientific ? exponentSuffix(decimal.exponent) : '');
}
