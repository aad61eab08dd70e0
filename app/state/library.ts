import { newCell, newDocument, newId, type NotebookDocument } from '../../engine/formats/document';
import { readNotebookFile } from '../../engine/formats/files';
import { samples } from '../../engine/notebook/samples';
import type { OpenedFile } from '../cli/serve';
import { BACKEND_CHOICES, parseLink } from './link';
import { changeNotebook, focusCell, useNotebook } from './notebook';
import { dismiss, notify } from './notices';
import { erase, loadSaved, save, showUntouched, useSaved } from './saving';
import { useSettings } from './settings';
import { welcomeNotebook } from './welcome';

function find(id: string): NotebookDocument | undefined {
  const open = useNotebook.getState();
  const { unsaved, records } = useSaved.getState();
  return open.id === id ? open.notebook : (unsaved.get(id) ?? records.get(id)?.notebook);
}

/** Makes a reload of this tab come back to the notebook, and not to the link that it began as. */
function rememberInTab(id: string): void {
  if (history.state !== id) history.replaceState(id, '', location.pathname + location.search);
}

export function switchTo(id: string): void {
  showUntouched(id, find(id)!);
  rememberInTab(id);
  scrollTo(0, 0);
}

function add(notebook: NotebookDocument, id = newId()): void {
  save(id, notebook);
  switchTo(id);
}

/** Numbers the notebook's name if another has it already. */
function namedApart(notebook: NotebookDocument): NotebookDocument {
  const { records, unsaved } = useSaved.getState();
  const names = new Set([...records.keys(), ...unsaved.keys()].map((id) => find(id)?.name));
  let { name } = notebook;
  for (let count = 2; names.has(name); count++) name = `${notebook.name} ${count}`;
  return { ...notebook, name };
}

function blankNotebook(): NotebookDocument {
  return newDocument('Untitled', [newCell('code')]);
}

/** Adds a notebook with the caret in its first code cell. */
function begin(notebook: NotebookDocument): void {
  add(namedApart(notebook));
  focusCell(useNotebook.getState().selected, 'text-end');
}

export function createNotebook(): void {
  begin(blankNotebook());
}

export function renameNotebook(id: string, name: string): void {
  if (id === useNotebook.getState().id) changeNotebook({ name });
  else save(id, { ...find(id)!, name });
}

/** False if there is none. */
function showLatest(except?: string): boolean {
  const others = [...useSaved.getState().records.values()].filter(({ id }) => id !== except);
  const latest = others.sort((a, b) => b.savedAt - a.savedAt).at(0);
  if (latest) switchTo(latest.id);
  return latest !== undefined;
}

export function deleteNotebook(id: string): void {
  const notebook = find(id)!;
  if (id === useNotebook.getState().id && !showLatest(id)) {
    showUntouched(newId(), blankNotebook());
  }
  const erased = erase(id);
  notify({
    topic: `deleted-${id}`,
    text: `“${notebook.name}” deleted.`,
    action: { label: 'Undo', run: () => void erased.then(() => add(notebook, id)) },
  });
}

export async function openFiles(files: readonly File[]): Promise<void> {
  for (const file of files) {
    const topic = `file-${file.name}`;
    try {
      add(namedApart(readNotebookFile(file.name, new Uint8Array(await file.arrayBuffer()), samples)));
      dismiss(topic);
    } catch (error) {
      notify({ topic, text: `Cannot open ${file.name}: ${(error as Error).message}`, problem: true });
    }
  }
}

/** Left alone, the browser would leave the page to show a file that is dropped on it. */
export function openDroppedFiles(): void {
  const claim = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') void openFiles([...event.dataTransfer.files]);
  };
  addEventListener('dragover', claim);
  addEventListener('drop', claim);
}

/** Shows what the address asks for, or what this tab last showed. False if there is neither. */
function followAddress(): boolean {
  const { code, dialect, backend } = parseLink(location.hash);
  const linkedBackend = BACKEND_CHOICES.find((choice) => choice === backend);
  if (linkedBackend !== useSettings.getState().linkedBackend) useSettings.setState({ linkedBackend });
  if (backend && !linkedBackend) {
    const text = `The link asks for the backend “${backend}”, which is not one of ${BACKEND_CHOICES.join(', ')}.`;
    notify({ topic: 'link', text, problem: true });
  }
  const remembered: unknown = history.state;
  if (code !== undefined)
    showUntouched(newId(), namedApart(newDocument('From a link', [newCell('code', code)], dialect)));
  else if (typeof remembered === 'string' && find(remembered)) switchTo(remembered);
  else return false;
  return true;
}

function showNamedFile({ id, notebook }: OpenedFile): void {
  switchTo(id);
  if (useSaved.getState().records.get(id)?.revision === 1 || find(id) === notebook) return;
  notify({
    topic: 'edited-file',
    text: `This is “${notebook.name}” with the changes that you made in this browser.`,
    action: { label: 'Open the file afresh', run: () => add(namedApart(notebook)) },
  });
}

export async function openFirstNotebook(): Promise<void> {
  await loadSaved();
  const named = JSON.parse(document.getElementById('opened-files')!.textContent) as OpenedFile[];
  for (const { id, notebook } of named) if (!find(id)) save(id, notebook);
  if (!followAddress()) {
    if (named.length > 0) showNamedFile(named[0]);
    else if (!showLatest()) begin(welcomeNotebook());
  }
  addEventListener('hashchange', followAddress);
  useNotebook.subscribe(({ id, notebook }) => {
    if (useSaved.getState().unsaved.get(id) === notebook) rememberInTab(id);
  });
}
