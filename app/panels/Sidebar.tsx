import type { ReactNode } from 'react';
import { useResults } from '../state/results';
import { NameAndShape } from './NameAndShape';
import { NotebookList } from './NotebookList';
import { SampleRow } from './SampleRow';
import './sidebar.css';

function Variables({ onDone }: { onDone(): void }): ReactNode {
  const variables = useResults((state) => state.variables);
  const own = variables.filter(({ tensor, sample }) => tensor && !sample);
  const samples = variables.filter(({ sample }) => sample);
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
          {samples.map((variable) => (
            <li key={variable.name}>
              <SampleRow variable={variable} onDone={onDone} />
            </li>
          ))}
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
