import { useNotebook } from '../state/notebook';
import { editor } from './monaco';

/** A model outlives its editor, so a cell that was scrolled out of sight or deleted keeps its undo history. */
const models = new Map<string, editor.ITextModel>();

export function setText(model: editor.ITextModel, source: string): void {
  if (model.getValue() !== source) model.setValue(source);
  // On Windows, text of one line would go on with CRLF.
  model.setEOL(editor.EndOfLineSequence.LF);
}

export function modelOf(cellId: string): editor.ITextModel {
  const { source } = useNotebook.getState().notebook.cells.find(({ id }) => id === cellId)!;
  const model = models.get(cellId) ?? editor.createModel(source, 'python');
  models.set(cellId, model);
  setText(model, source);
  return model;
}

useNotebook.subscribe(({ id, notebook }, before) => {
  if (id === before.id) return;
  const kept = new Set(notebook.cells.map((cell) => cell.id));
  for (const [cellId, model] of models) {
    if (kept.has(cellId)) continue;
    models.delete(cellId);
    model.dispose();
  }
});
