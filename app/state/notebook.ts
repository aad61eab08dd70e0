import { create } from 'zustand';
import { newCell, newDocument, newId, withSource } from '../../engine/formats/document';
import type { DocumentCell, NotebookDocument } from '../../engine/formats/document';
import { dismiss, notify } from './notices';

/** Where the keyboard is to go: to the cell as a whole, or into its text. */
export interface FocusRequest {
  readonly cellId: string;
  readonly target: 'cell' | 'text' | 'text-start' | 'text-end';
}

interface NotebookState {
  /** Its key among the saved notebooks. Empty until the first one opens. */
  readonly id: string;
  readonly notebook: NotebookDocument;
  /** A cell's id. Empty if there are no cells. */
  readonly selected: string;
  /** Cleared by whatever takes the focus. */
  readonly focusRequest?: FocusRequest;
  readonly stopped: ReadonlySet<string>;
  readonly deleted: readonly { readonly cell: DocumentCell; readonly position: number }[];
}

export const useNotebook = create<NotebookState>(() => ({
  id: '',
  notebook: newDocument('', []),
  selected: '',
  stopped: new Set(),
  deleted: [],
}));

const { getState, setState } = useNotebook;

function cells(): DocumentCell[] {
  return getState().notebook.cells;
}

function positionOf(cellId: string): number {
  return cells().findIndex((cell) => cell.id === cellId);
}

function stoppedWithout(cellId: string): ReadonlySet<string> {
  return new Set([...getState().stopped].filter((id) => id !== cellId));
}

function setCells(list: DocumentCell[], also?: Partial<NotebookState>): void {
  setState({ notebook: { ...getState().notebook, cells: list }, ...also });
}

/** Showing a newer version of the open notebook keeps the user's place in it. */
export function showNotebook(id: string, notebook: NotebookDocument): void {
  const state = getState();
  const stays = id === state.id && notebook.cells.some((cell) => cell.id === state.selected);
  if (stays) return setState({ notebook });
  dismiss('cell-deleted');
  const selected = (notebook.cells.find((cell) => cell.type === 'code') ?? notebook.cells.at(0))?.id ?? '';
  setState({ id, notebook, selected, focusRequest: undefined, stopped: new Set(), deleted: [] });
}

export function changeNotebook(change: Partial<Pick<NotebookDocument, 'name' | 'dialect'>>): void {
  setState({ notebook: { ...getState().notebook, ...change } });
}

export function selectCell(cellId: string): void {
  if (getState().selected !== cellId) setState({ selected: cellId });
}

export function focusCell(cellId: string, target: FocusRequest['target']): void {
  setState({ selected: cellId, focusRequest: { cellId, target } });
}

export function neighbourOf(cellId: string, step: -1 | 1): DocumentCell | undefined {
  return cells()[positionOf(cellId) + step];
}

export function editCell(cellId: string, source: string): void {
  const edited = cells().map((cell) => (cell.id === cellId ? withSource(cell, source) : cell));
  setCells(edited, { stopped: stoppedWithout(cellId) });
}

export function setCellType(cellId: string, type: string): void {
  setCells(cells().map((cell) => (cell.id === cellId ? { ...cell, type } : cell)));
  focusCell(cellId, 'cell');
}

function insertCell(cell: DocumentCell, position: number, target: FocusRequest['target']): void {
  setCells(cells().toSpliced(position, 0, cell));
  focusCell(cell.id, target);
}

export function addCellBeside(cellId: string, side: 'above' | 'below', target: FocusRequest['target']): void {
  insertCell(newCell('code'), positionOf(cellId) + (side === 'below' ? 1 : 0), target);
}

export function insertCopyBelow(cellId: string, original: DocumentCell): void {
  insertCell({ ...original, id: newId() }, positionOf(cellId) + 1, 'cell');
}

export function appendCell(type: string, source?: string): void {
  insertCell(newCell(type, source), cells().length, 'text-end');
}

export function moveCell(cellId: string, step: -1 | 1): void {
  const position = positionOf(cellId);
  setCells(
    cells()
      .toSpliced(position, 1)
      .toSpliced(position + step, 0, cells()[position]),
  );
  focusCell(cellId, 'cell');
}

export function deleteCell(cellId: string): void {
  const position = positionOf(cellId);
  const deleted = [...getState().deleted, { cell: cells()[position], position }];
  setCells(cells().toSpliced(position, 1), { deleted });
  focusCell((cells().at(position) ?? cells().at(-1))?.id ?? '', 'cell');
  notify({ topic: 'cell-deleted', text: 'Cell deleted.', action: { label: 'Undo', run: restoreCell } });
}

export function restoreCell(): void {
  const { deleted } = getState();
  const last = deleted.at(-1);
  if (!last) return;
  dismiss('cell-deleted');
  setState({ deleted: deleted.slice(0, -1) });
  // Another tab may have put it back already.
  if (positionOf(last.cell.id) < 0) insertCell(last.cell, last.position, 'cell');
}

export function stopCell(cellId: string): void {
  setState({ stopped: new Set(getState().stopped).add(cellId) });
}

export function resumeCell(cellId: string): void {
  if (getState().stopped.has(cellId)) setState({ stopped: stoppedWithout(cellId) });
}
