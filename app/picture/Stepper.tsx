import type { ReactElement, ReactNode } from 'react';
import { binsOf } from './drawing';
import { clamp } from './layout';
import { hueColour } from './palette';

interface Steps {
  readonly at: number;
  readonly length: number;
  onStep(to: number): void;
}

export function Chevron({ degrees }: { readonly degrees: number }): ReactElement {
  return (
    <svg className="picture-icon" viewBox="0 0 12 12" width="12" height="12" aria-hidden>
      <path d="M4.5 2.5 8 6 4.5 9.5" transform={`rotate(${degrees} 6 6)`} />
    </svg>
  );
}

export function StepButtons(
  props: Steps & { readonly noun: string; readonly children: ReactNode },
): ReactElement {
  const { noun, at, length, onStep, children } = props;
  const button = (label: string, to: number, degrees: number): ReactElement => {
    const exists = to >= 0 && to < length;
    return (
      <button
        type="button"
        aria-label={`${label} ${noun}`}
        aria-disabled={!exists}
        onClick={() => exists && onStep(to)}
      >
        <Chevron degrees={degrees} />
      </button>
    );
  };
  return (
    <span className="picture-steps">
      {button('Previous', at - 1, 180)}
      {children}
      {button('Next', at + 1, 0)}
    </span>
  );
}

interface Props extends Steps {
  readonly axis: number;
  readonly hue: number;
  /** For each of the axis's bins, whether anything in it is selected. */
  readonly hits: readonly boolean[];
}

/** Stands in for an axis that is shown one slice at a time. */
export function Stepper({ axis, hue, hits, at, length, onStep }: Props): ReactElement {
  return (
    <div className="picture-stepper" style={{ color: hueColour(hue) }}>
      <span>axis {axis}</span>
      <StepButtons noun={`slice of axis ${axis}`} at={at} length={length} onStep={onStep}>
        <input
          aria-label={`Slice of axis ${axis}`}
          inputMode="numeric"
          disabled={length === 0}
          style={{ width: `${String(length).length + 1}ch` }}
          value={at}
          onFocus={(event) => event.target.select()}
          onChange={(event) => onStep(clamp(Number.parseInt(event.target.value) || 0, 0, length - 1))}
        />
      </StepButtons>
      <span className="picture-bins" aria-hidden>
        {binsOf(length).map(([start, end], bin) => (
          <span
            key={bin}
            data-hit={hits[bin] || undefined}
            data-current={(start <= at && at < end) || undefined}
            onClick={() => onStep(start)}
          />
        ))}
      </span>
    </div>
  );
}
