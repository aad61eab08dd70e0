/** Before the sign of an imaginary part, as opposed to that of an exponent. */
const BETWEEN_PARTS = /(?<=[^e])(?=[-+])/;

/** Rounds to the most digits that fit. Zeros are kept, so a rounded `1.000` does not pass for an exact `1.0`. */
function rounded(text: string, room: number): string {
  const value = Number(text);
  if (text.length <= room || !Number.isFinite(value)) return text;
  const isInteger = /^[-+]?\d+$/.test(text);
  const sign = text.startsWith('+') ? '+' : '';
  let shortest = text;
  for (let digits = Math.min(room, 17); digits >= 1; digits--) {
    const exponential = value.toExponential(digits - 1).replace('e+', 'e');
    const positional = value.toPrecision(digits);
    const forms =
      isInteger || positional.includes('e') ? [] : [positional.includes('.') ? positional : `${positional}.`];
    const fitting = [...forms, exponential].find((form) => sign.length + form.length <= room);
    if (fitting) return sign + fitting;
    shortest = sign + exponential;
  }
  return shortest;
}

/** A scalar's text in about `room` characters. It keeps the sign and the magnitude, even if they do not fit. */
export function shorten(text: string, room: number): string {
  if (!text.endsWith('j') && !text.endsWith(')')) return rounded(text, room);
  const bare = text.replace(/[()]/g, '');
  if (bare.length <= room) return bare;
  const parts = bare.slice(0, -1).split(BETWEEN_PARTS);
  if (parts.length === 1) return `${rounded(parts[0], room - 1)}j`;
  const [real, imaginary] = parts;
  const shortReal = rounded(real, Math.max(Math.floor((room - 1) / 2), room - 1 - imaginary.length));
  return `${shortReal}${rounded(imaginary, room - 1 - shortReal.length)}j`;
}
