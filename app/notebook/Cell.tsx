import { memo, useRef, useState, type ReactNode } from 'react';
import type { DocumentCell } from '../../engine/formats/document';
import { useFocusRequest } from '../state/focus-request';
import { selectCell, useNotebook } from '../state/notebook';
import { actions, keyLabel, type Action } from './actions';
import { CodeCell } from './CodeCell';
import { TextCell } from './TextCell';

function Toolbar({ cell }: { cell: DocumentCell }): ReactNode {
  // Which actions apply depends on the cell's place among the others.
  useNotebook((state) => state.notebook.cells);
  const { runAndAdvance, addAbove, addBelow, moveUp, moveDown, toText, toCode } = actions;
  const common = [runAndAdvance, addAbove, addBelow, moveUp, moveDown];
  const shown: Action[] =
    cell.type === 'code'
      ? [...common, toText, actions.delete]
      : [actions.edit, ...common, toCode, actions.delete];
  return (
    <div className="cell-toolbar" role="group" aria-label="Cell actions">
      {shown.map(({ label, keys, icon: Icon, prepare }) => (
        <button
          key={label}
          className="icon-button"
          aria-label={label}
          title={`${label} (${keyLabel(keys[0])})`}
          disabled={!prepare(cell)}
          onClick={() => prepare(cell)?.()}
        >
          {Icon && <Icon />}
        </button>
      ))}
    </div>
  );
}

interface Props {
  readonly cell: DocumentCell;
  /** It, or a cell above it, has been running for a while. */
  readonly outdated: boolean;
}

export const Cell = memo(function Cell({ cell, outdated }: Props): ReactNode {
  const element = useRef<HTMLElement>(null);
  const selected = useNotebook((state) => state.selected === cell.id);
  const [hovered, setHovered] = useState(false);
  const isCode = cell.type === 'code';

  useFocusRequest(cell.id, 'cell', () => {
    element.current!.focus({ preventScroll: true });
    element.current!.scrollIntoView({ block: 'nearest' });
  });

  return (
    <section
      ref={element}
      className={`notebook-cell ${isCode ? 'code-cell' : 'text-cell'}`}
      aria-label={isCode ? 'Code cell' : 'Text cell'}
      aria-current={selected}
      data-testid="cell"
      tabIndex={selected ? 0 : -1}
      onFocus={() => selectCell(cell.id)}
      onMouseEnter={() => setHovered(true)}
      onMouseLeave={() => setHovered(false)}
    >
      {isCode ? <CodeCell cell={cell} outdated={outdated} /> : <TextCell cell={cell} selected={selected} />}
      {(selected || hovered) && <Toolbar cell={cell} />}
    </section>
  );
});
