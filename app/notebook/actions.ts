import {
  ArrowDown,
  ArrowUp,
  Code,
  createLucideIcon,
  Pencil,
  Play,
  Trash2,
  Type,
  type LucideIcon,
} from 'lucide-react';
import type { DocumentCell } from '../../engine/formats/document';
import { downloadNotebook } from '../state/download';
import * as notebook from '../state/notebook';
import { notify } from '../state/notices';
import { useResults } from '../state/results';
import { useSaved } from '../state/saving';

export interface Action {
  readonly label: string;
  /** Alternatives. A space separates keys that are pressed in turn. */
  readonly keys: readonly string[];
  /** The keys work while typing in a cell, with a cell selected as a whole, in both, with no text in focus, or always. */
  readonly when: 'typing' | 'selected' | 'both' | 'not-typing' | 'anywhere';
  readonly icon?: LucideIcon;
  /** The work to do with this cell selected, or nothing if the action does not apply. */
  prepare(cell: DocumentCell | undefined): (() => void) | undefined;
}

function onCell(
  run: (cellId: string) => void,
  applies: (cell: DocumentCell) => unknown = () => true,
): Action['prepare'] {
  return (cell) => (cell && applies(cell) ? () => run(cell.id) : undefined);
}

function towards(step: -1 | 1, run: (cellId: string, step: -1 | 1) => void): Action['prepare'] {
  return onCell(
    (id) => run(id, step),
    (cell) => notebook.neighbourOf(cell.id, step),
  );
}

function turnInto(type: string): Action['prepare'] {
  return onCell(
    (id) => notebook.setCellType(id, type),
    (cell) => cell.type !== type,
  );
}

function selectNeighbour(cellId: string, step: -1 | 1): void {
  notebook.focusCell(notebook.neighbourOf(cellId, step)!.id, 'cell');
}

let copied: DocumentCell | undefined;

function copyCell(cellId: string): void {
  copied = notebook.useNotebook.getState().notebook.cells.find(({ id }) => id === cellId);
}

/** Saving needs no key, but hands that are used to Jupyter press it. */
function saveNow(): void {
  // This stores a link that was never edited, and tries again after a failure.
  notebook.changeNotebook({});
  if (useSaved.getState().failing) return;
  notify({
    topic: 'save-key',
    text: 'Your work is saved in this browser as you type.',
    action: {
      label: 'Download a copy',
      run: () => downloadNotebook(notebook.useNotebook.getState().notebook),
    },
  });
}

/** Cells run as they are typed, so running one only has to resume it if it was stopped. */
export const actions = {
  runAndAdvance: {
    label: 'Run and go to the next cell',
    keys: ['Shift-Enter'],
    when: 'both',
    icon: Play,
    prepare: onCell((id) => {
      notebook.resumeCell(id);
      if (notebook.neighbourOf(id, 1)) selectNeighbour(id, 1);
      else notebook.appendCell('code');
    }),
  },
  run: {
    label: 'Run',
    keys: ['Ctrl-Enter'],
    when: 'both',
    prepare: onCell((id) => {
      notebook.resumeCell(id);
      notebook.focusCell(id, 'cell');
    }),
  },
  runAndAdd: {
    label: 'Run and add a cell below',
    keys: ['Alt-Enter'],
    when: 'both',
    prepare: onCell((id) => {
      notebook.resumeCell(id);
      notebook.addCellBeside(id, 'below', 'text');
    }),
  },
  save: { label: 'Save', keys: ['Ctrl-s'], when: 'anywhere', prepare: () => saveNow },
  leave: {
    label: 'Leave the editor',
    keys: ['Escape'],
    when: 'typing',
    prepare: onCell((id) => notebook.focusCell(id, 'cell')),
  },
  edit: {
    label: 'Edit the cell',
    keys: ['Enter'],
    when: 'selected',
    icon: Pencil,
    prepare: onCell((id) => notebook.focusCell(id, 'text')),
  },
  previous: {
    label: 'Select the cell above',
    keys: ['ArrowUp', 'k'],
    when: 'selected',
    prepare: towards(-1, selectNeighbour),
  },
  next: {
    label: 'Select the cell below',
    keys: ['ArrowDown', 'j'],
    when: 'selected',
    prepare: towards(1, selectNeighbour),
  },
  addAbove: {
    label: 'Add a cell above',
    keys: ['a'],
    when: 'selected',
    icon: createLucideIcon('add-above', [['path', { key: 'all', d: 'M12 2v8M8 6h8M4 14h16v7H4z' }]]),
    prepare: onCell((id) => notebook.addCellBeside(id, 'above', 'cell')),
  },
  addBelow: {
    label: 'Add a cell below',
    keys: ['b'],
    when: 'selected',
    icon: createLucideIcon('add-below', [['path', { key: 'all', d: 'M12 14v8M8 18h8M4 3h16v7H4z' }]]),
    prepare: onCell((id) => notebook.addCellBeside(id, 'below', 'cell')),
  },
  moveUp: {
    label: 'Move up',
    keys: ['Ctrl-Shift-ArrowUp'],
    when: 'selected',
    icon: ArrowUp,
    prepare: towards(-1, notebook.moveCell),
  },
  moveDown: {
    label: 'Move down',
    keys: ['Ctrl-Shift-ArrowDown'],
    when: 'selected',
    icon: ArrowDown,
    prepare: towards(1, notebook.moveCell),
  },
  toText: {
    label: 'Turn into text',
    keys: ['m'],
    when: 'selected',
    icon: Type,
    prepare: turnInto('markdown'),
  },
  toCode: { label: 'Turn into code', keys: ['y'], when: 'selected', icon: Code, prepare: turnInto('code') },
  copy: { label: 'Copy the cell', keys: ['c'], when: 'selected', prepare: onCell(copyCell) },
  cut: {
    label: 'Cut the cell',
    keys: ['x'],
    when: 'selected',
    prepare: onCell((id) => {
      copyCell(id);
      notebook.deleteCell(id);
    }),
  },
  paste: {
    label: 'Paste below',
    keys: ['v'],
    when: 'selected',
    prepare: onCell(
      (id) => notebook.insertCopyBelow(id, copied!),
      () => copied,
    ),
  },
  delete: {
    label: 'Delete the cell',
    keys: ['d d'],
    when: 'selected',
    icon: Trash2,
    prepare: onCell(notebook.deleteCell),
  },
  restore: {
    label: 'Bring back a deleted cell',
    keys: ['z'],
    when: 'not-typing',
    prepare: () => (notebook.useNotebook.getState().deleted.length > 0 ? notebook.restoreCell : undefined),
  },
  stop: {
    label: 'Stop the running cell',
    keys: ['i i'],
    when: 'not-typing',
    prepare: () => {
      const { slowCell } = useResults.getState();
      return slowCell ? () => notebook.stopCell(slowCell) : undefined;
    },
  },
} satisfies Record<string, Action>;

export function selectedCell(): DocumentCell | undefined {
  const { notebook: open, selected } = notebook.useNotebook.getState();
  return open.cells.find((cell) => cell.id === selected);
}

/** A key as it is shown to the user. */
export function keyLabel(keys: string): string {
  return keys.replace('Arrow', '').replace('Escape', 'Esc');
}
