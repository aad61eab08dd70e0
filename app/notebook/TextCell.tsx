import { useState, type ReactNode } from 'react';
import type { DocumentCell } from '../../engine/formats/document';
import { PlainEditor } from '../editor/PlainEditor';
import { focusCell, useNotebook } from '../state/notebook';
import { Markdown } from './Markdown';

/** A Markdown cell, or one of a type that is only carried along. */
export function TextCell({ cell, selected }: { cell: DocumentCell; selected: boolean }): ReactNode {
  const [editing, setEditing] = useState(false);
  const requested = useNotebook(({ focusRequest }) =>
    focusRequest?.cellId === cell.id ? focusRequest.target : undefined,
  );
  const shouldEdit = selected && (requested ? requested !== 'cell' : editing);
  if (shouldEdit !== editing) setEditing(shouldEdit);

  if (editing) {
    return (
      <div className="text-editor" data-cell-text data-text={cell.source}>
        <PlainEditor
          cell={cell}
          label="Markdown"
          placeholder="Write in Markdown. Shift-Enter shows it."
          wrap="soft"
        />
      </div>
    );
  }
  return (
    <div className="prose" onDoubleClick={() => focusCell(cell.id, 'text-end')}>
      {cell.source.trim() === '' ? (
        <p className="muted">Double-click to write.</p>
      ) : cell.type === 'markdown' ? (
        <Markdown source={cell.source} />
      ) : (
        <p className="verbatim">{cell.source}</p>
      )}
    </div>
  );
}
