import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { downloadText } from '../state/download';
import { createNotebook, deleteNotebook, renameNotebook, switchTo } from '../state/library';
import { useNotebook } from '../state/notebook';
import { useSaved } from '../state/saving';

export function displayName(name: string): string {
  return name.trim() || 'Untitled';
}

function Row(props: { id: string; name: string; current: boolean; onDone(): void }): ReactNode {
  const { id, name, current, onDone } = props;
  const [renaming, setRenaming] = useState(false);
  if (renaming) {
    return (
      <li>
        <input
          className="sidebar-row rename-field"
          aria-label="New name"
          autoFocus
          defaultValue={name}
          onFocus={({ target }) => target.select()}
          onBlur={({ target }) => {
            if (target.value !== name) renameNotebook(id, target.value);
            setRenaming(false);
          }}
          onKeyDown={({ key, currentTarget: field }) => {
            if (key === 'Escape') field.value = name;
            if (key === 'Escape' || key === 'Enter') field.blur();
          }}
        />
      </li>
    );
  }
  const open = (): void => {
    if (!current) switchTo(id);
    onDone();
  };
  return (
    <li className="notebook-row" aria-current={current}>
      <button className="sidebar-row" title={name} onClick={open}>
        <span className="row-name">{name}</span>
      </button>
      <button
        className="icon-button"
        aria-label={`Rename ${name}`}
        title="Rename"
        onClick={() => setRenaming(true)}
      >
        <Pencil />
      </button>
      <button
        className="icon-button"
        aria-label={`Delete ${name}`}
        title="Delete"
        onClick={() => deleteNotebook(id)}
      >
        <Trash2 />
      </button>
    </li>
  );
}

export function NotebookList({ onDone }: { onDone(): void }): ReactNode {
  const currentId = useNotebook((state) => state.id);
  const currentName = useNotebook((state) => state.notebook.name);
  const unreadable = useSaved((state) => state.unreadable);
  const savedNames = useSaved(
    useShallow(
      ({ records, unsaved }) =>
        new Map([
          ...[...records].map(([id, { notebook }]) => [id, notebook.name] as const),
          ...[...unsaved].map(([id, { name }]) => [id, name] as const),
        ]),
    ),
  );
  const rows = [...new Map(savedNames).set(currentId, currentName)]
    .map(([id, name]) => ({ id, name: displayName(name) }))
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const create = (): void => {
    createNotebook();
    onDone();
  };

  return (
    <section aria-label="Notebooks">
      <h2 className="section-title">Notebooks</h2>
      <ul>
        {rows.map((row) => (
          <Row key={row.id} {...row} current={row.id === currentId} onDone={onDone} />
        ))}
        {unreadable.map(({ key, value }) => (
          <li key={key}>
            <button
              className="sidebar-row unreadable-row"
              title="It is damaged, or was saved by a newer version. It is kept as it is."
              onClick={() =>
                downloadText(`${key}.json`, JSON.stringify(value, undefined, 1), 'application/json')
              }
            >
              Unreadable notebook <span className="muted">Download</span>
            </button>
          </li>
        ))}
      </ul>
      <button className="sidebar-row muted" onClick={create}>
        + New notebook
      </button>
    </section>
  );
}
