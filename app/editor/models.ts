import { useNotebook } from '../state/notebook';
import { editor } from './monaco';

/** A model outlives its editor, so a cell that was scrolled out of sight or deleted keeps its undo history. */
const models = new Map<string, editor.ITextModel>();

export function modelOf(cellId: string): editor.ITextModel {
  const { source } = useNotebook.getState().notebook.cells.find(({ id }) => id === cellId)!;
  const model = models.get(cellId) ?? editor.createModel(source, 'python');
  models.set(cellId, model);
  if (model.getValue() !== source) model.setValue(source);
  model.setEOL(editor.EndOfLineSequence.LF);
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
