import { interpolateViridis } from 'd3-scale-chromatic';
import { create } from 'zustand';
import { upTo } from '../../engine/tensor/shape';

export interface Swatch {
  readonly fill: string;
  readonly text: string;
}

/** The theme's tokens as a canvas needs them. */
export interface Palette {
  readonly card: string;
  readonly ink: string;
  readonly muted: string;
  readonly line: string;
  readonly strongLine: string;
  readonly axes: readonly string[];
  readonly write: Swatch;
  readonly writeSoft: Swatch;
  /** From the first selected element to the last. */
  readonly origins: readonly Swatch[];
  readonly font: string;
}

const RAMP_STEPS = 256;
/** Above this, dark text has the better contrast. */
const LIGHT_FILL = 0.2;

function luminance(colour: string): number {
  const [red, green, blue] = colour
    .match(/[\d.]+/g)!
    .map((channel) => ((Number(channel) / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function readPalette(): Palette {
  const probe = document.body.appendChild(document.createElement('span'));
  const style = getComputedStyle(probe);
  const resolve = (colour: string): string => {
    probe.style.color = colour;
    return style.color;
  };
  const token = (name: string): string => resolve(`var(--${name})`);
  const [onLight, onDark] = [token('ink-on-light'), token('ink-on-dark')];
  const swatch = (fill: string): Swatch => ({ fill, text: luminance(fill) > LIGHT_FILL ? onLight : onDark });
  const card = token('card');
  // The ramp stops short of the end that would sink into the card.
  const [first, last] = luminance(card) > LIGHT_FILL ? [0.12, 0.94] : [0.2, 0.98];
  const palette = {
    card,
    ink: token('ink'),
    muted: token('ink-muted'),
    line: token('line'),
    strongLine: token('line-strong'),
    axes: upTo(6).map((hue) => token(`axis-${hue}`)),
    write: swatch(token('write')),
    writeSoft: swatch(token('write-soft')),
    origins: upTo(RAMP_STEPS).map((step) =>
      swatch(resolve(interpolateViridis(first + ((last - first) * step) / (RAMP_STEPS - 1)))),
    ),
    font: style.getPropertyValue('--font-code'),
  };
  probe.remove();
  return palette;
}

/** The palette is read on first use, and again after the theme changes or a font arrives. */
const useTheme = create<{ palette: () => Palette }>((set) => {
  const lazily = (): { palette: () => Palette } => {
    let palette: Palette | undefined;
    return { palette: () => (palette ??= readPalette()) };
  };
  const refresh = (): void => set(lazily());
  new MutationObserver(refresh).observe(document.documentElement, { attributeFilter: ['data-theme'] });
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', refresh);
  document.fonts.addEventListener('loadingdone', refresh);
  // Zooming the page, or moving to another screen, changes how many pixels a canvas needs.
  const watchResolution = (): void => {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', refresh, { once: true });
    query.addEventListener('change', watchResolution, { once: true });
  };
  watchResolution();
  return lazily();
});

/** A new function whenever canvases must be repainted. Call it in an effect. */
export function usePalette(): () => Palette {
  return useTheme((theme) => theme.palette);
}

/** For text in the page. */
export function hueColour(hue: number | undefined): string | undefined {
  return hue === undefined ? undefined : `var(--axis-${hue})`;
}
