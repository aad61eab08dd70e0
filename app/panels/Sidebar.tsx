import { useState, type ReactNode } from 'react';
import type { Variable } from '../../engine/notebook/reports';
import { formatShape } from '../../engine/tensor/shape';
import { appendCell } from '../state/notebook';
import { useResults } from '../state/results';
import { NotebookList } from './NotebookList';
import './sidebar.css';

function NameAndShape({ variable: { name, tensor } }: { variable: Variable }): ReactNode {
  return (
    <>
      <span className="row-name">{name}</span> <span className="row-shape">{formatShape(tensor!.shape)}</span>
    </>
  );
}

/** A subscript that shows something of a tensor of any shape. */
function firstSubscript({ name, tensor }: Variable): string {
  return `${name}[${['::2', '1:, ::2', '1:, ::2, 0', '0, :, ::2'][Math.min(tensor!.shape.length, 4) - 1]}]`;
}

function Samples({ samples, onDone }: { samples: readonly Variable[]; onDone(): void }): ReactNode {
  const [revealed, setRevealed] = useState<string>();
  const tryOut = (sample: Variable): void => {
    appendCell('code', firstSubscript(sample));
    onDone();
  };
  return samples.map((variable) => {
    const { name, sample } = variable;
    return (
      <li key={name}>
        <button
          className="sidebar-row tensor-row"
          title={sample!.description}
          aria-expanded={revealed === name}
          onClick={() => setRevealed(revealed === name ? undefined : name)}
        >
          <NameAndShape variable={variable} />
        </button>
        {revealed === name && (
          <div className="sample-card">
            <p>{sample!.description}</p>
            <pre>{sample!.source.trim()}</pre>
            <button className="button small" onClick={() => tryOut(variable)}>
              Try it in a cell
            </button>
          </div>
        )}
      </li>
    );
  });
}

function Variables({ onDone }: { onDone(): void }): ReactNode {
  const tensors = useResults((state) => state.variables).filter(({ tensor }) => tensor);
  const own = tensors.filter(({ sample }) => !sample);
  return (
    <>
      <section aria-label="Tensors">
        <h2 className="section-title">Tensors</h2>
        <ul>
          {own.map((variable) => (
            <li key={variable.name} className="sidebar-row tensor-row" title={variable.tensor!.dtype}>
              <NameAndShape variable={variable} />
            </li>
          ))}
          {own.length === 0 && <li className="sidebar-row muted">None defined yet</li>}
        </ul>
      </section>
      <section aria-label="Samples">
        <h2 className="section-title">Samples</h2>
        <ul>
          <Samples samples={tensors.filter(({ sample }) => sample)} onDone={onDone} />
        </ul>
      </section>
    </>
  );
}

/** `onDone` is called when the user's attention goes back to the notebook. */
export function Sidebar({ open, onDone }: { open: boolean; onDone(): void }): ReactNode {
  return (
    <>
      <aside className="sidebar" data-open={open}>
        <Variables onDone={onDone} />
        <NotebookList onDone={onDone} />
      </aside>
      {open && <div className="sidebar-backdrop" onClick={onDone} />}
    </>
  );
}
