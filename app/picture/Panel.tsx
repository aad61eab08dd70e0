import { Fragment, type ReactElement } from 'react';
import type { CellRef } from '../../engine/notebook/picture/views';
import { formatShape } from '../../engine/tensor/shape';
import { detailOf, isCompact, jointOf } from './arrange';
import type { Drawing, DrawingState } from './drawing';
import { Grid } from './Grid';
import { centreOf } from './layout';
import { hueColour } from './palette';
import { Scroller } from './Scroller';
import { Chevron, Stepper } from './Stepper';
import { boxOf, isInView, nearestPoint } from './viewport';

export interface PanelProps {
  readonly index: number;
  readonly drawing: Drawing;
  readonly state: DrawingState;
  readonly litTerm: number | undefined;
  onPointAtTerm(term: number | undefined): void;
  onJump(cell: CellRef): void;
}

export function Panel(props: PanelProps): ReactElement {
  const { index, drawing, state } = props;
  const { panel, layout, viewport, data } = state.sheets[index];
  const title = panel.role[0].toUpperCase() + panel.role.slice(1);
  return (
    <>
      {index > 0 && <Joint {...props} />}
      <div className="picture-panel" data-role={panel.role}>
        <div className="picture-role">{title}</div>
        <Header {...props} />
        {viewport.slice.map((at, axis) => (
          <Stepper
            key={axis}
            axis={axis}
            hue={panel.axes[axis].hue}
            hits={data?.stretchesHit[axis] ?? []}
            at={at}
            length={panel.shape[axis]}
            onStep={(to) => drawing.moveTo(index, { slice: drawing.viewportOf(index).slice.with(axis, to) })}
          />
        ))}
        <div className="picture-band">
          <div className="picture-body">
            <Scroller drawing={drawing} index={index} layout={layout} viewport={viewport}>
              <Grid {...props} label={`${title} ${panel.name}, shape ${formatShape(panel.shape)}`} />
            </Scroller>
            <EdgeMarker {...props} />
          </div>
        </div>
      </div>
    </>
  );
}

function Joint({ index, drawing, state: { sheets } }: PanelProps): ReactElement {
  if (sheets[index].startsRow) return <div className="picture-break" />;
  const { sign, width } = jointOf(sheets[index - 1].panel.role, sheets[index].panel.role);
  return (
    <div className="picture-joint" style={{ width }} aria-hidden>
      <div className="picture-band">
        {sign === 'assignment' && drawing.view.assignment}
        {sign === 'arrow' && (
          <svg className="picture-icon" viewBox="0 0 18 14" width="18" height="14">
            <path d="M1 7h15M10.5 1.5 16 7l-5.5 5.5" />
          </svg>
        )}
      </div>
    </div>
  );
}

function Header({ index, state, litTerm, onPointAtTerm }: PanelProps): ReactElement {
  const { panel } = state.sheets[index];
  const pointing = (term: number | undefined): object => ({
    'data-lit': (term !== undefined && term === litTerm) || undefined,
    // Not on entering, which comes before the editor hears that the pointer has left it.
    onPointerMove: () => onPointAtTerm(term),
    onPointerLeave: () => onPointAtTerm(undefined),
  });
  return (
    <div className="picture-header">
      <b {...pointing(panel.term)}>{panel.name}</b>{' '}
      {!isCompact(panel) && (
        <>
          <span className="picture-shape" data-testid={panel.role === 'result' ? 'result-shape' : undefined}>
            (
            {panel.axes.map(({ hue, term }, axis) => (
              <Fragment key={axis}>
                {axis > 0 && ', '}
                <b style={{ color: hueColour(hue) }} title={`axis ${axis}`} {...pointing(term)}>
                  {panel.shape[axis]}
                </b>
              </Fragment>
            ))}
            {panel.shape.length === 1 && ','})
          </span>{' '}
          <span className="picture-detail">{detailOf(panel)}</span>
        </>
      )}
    </div>
  );
}

/** Points to the first linked cell that is out of view, and goes there. */
function EdgeMarker({ index, drawing, state, onJump }: PanelProps): ReactElement | null {
  const { layout, viewport } = state.sheets[index];
  const hidden = state.link?.partners[index].find((position) => !isInView(layout, viewport, position));
  if (hidden === undefined) return null;
  const [edge, target] = [nearestPoint(layout, viewport, hidden), centreOf(boxOf(layout, viewport, hidden))];
  return (
    <button
      type="button"
      className="picture-marker"
      tabIndex={-1}
      aria-label="Go to the linked cell"
      style={{ left: edge.x, top: edge.y }}
      onPointerEnter={() => drawing.holdHover()}
      onPointerLeave={() => drawing.releaseHover()}
      // Taking the focus would clear the cursor, and this button with it.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => onJump({ panel: index, position: hidden })}
    >
      <Chevron degrees={(Math.atan2(target.y - edge.y, target.x - edge.x) * 180) / Math.PI} />
    </button>
  );
}
