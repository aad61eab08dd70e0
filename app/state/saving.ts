import * as v from 'valibot';
import { create } from 'zustand';
import { newId, type NotebookDocument } from '../../engine/formats/document';
import { deleteRecord, readAllRecords, readRecord, recordSchema, writeRecord } from './database';
import type { NotebookRecord, UnreadableRecord } from './database';
import { downloadNotebook } from './download';
import { showNotebook, useNotebook } from './notebook';
import { dismiss, notify } from './notices';

interface Saved {
  /** The stored notebooks, each as this page last saw it. */
  readonly records: ReadonlyMap<string, NotebookRecord>;
  readonly unreadable: readonly UnreadableRecord[];
  /** Notebooks with changes that are not stored yet. */
  readonly unsaved: ReadonlyMap<string, NotebookDocument>;
  readonly failing: boolean;
}

export const useSaved = create<Saved>(() => ({
  records: new Map(),
  unreadable: [],
  unsaved: new Map(),
  failing: false,
}));

const { getState, setState } = useSaved;
const PARKED = 'stridewise-unsaved:';
const writer = newId();
const otherTabs = new BroadcastChannel('stridewise');
/** The document put on show as it was found. Any other in the store is the user's change. */
let untouched: NotebookDocument | undefined;
let hasParked = false;
let queue: Promise<unknown> = Promise.resolve();

function changed<T>(map: ReadonlyMap<string, T>, id: string, value: T | undefined): ReadonlyMap<string, T> {
  const copy = new Map(map);
  if (value) copy.set(id, value);
  else copy.delete(id);
  return copy;
}

function reportFailure(error: unknown): void {
  if (getState().failing) return;
  setState({ failing: true });
  const cause =
    (error as Error).name === 'QuotaExceededError' ? 'its storage is full' : 'its storage is unavailable';
  notify({
    topic: 'saving',
    text: `Your work is not being saved in this browser: ${cause}.`,
    problem: true,
    action: { label: 'Download', run: () => downloadNotebook(useNotebook.getState().notebook) },
  });
}

/** Storage is used by one job at a time, so each sees the records as the last one left them. */
function enqueue(job: () => Promise<void>): Promise<unknown> {
  return (queue = queue.then(job).catch(reportFailure));
}

function nextRecord(id: string, notebook: NotebookDocument): NotebookRecord {
  const revision = (getState().records.get(id)?.revision ?? 0) + 1;
  return { format: 1, id, revision, writer, savedAt: Date.now(), notebook };
}

function asCopy(notebook: NotebookDocument): NotebookDocument {
  return { ...notebook, name: `${notebook.name} (copy)` };
}

async function write(record: NotebookRecord): Promise<boolean> {
  if (!(await writeRecord(record))) return false;
  setState({ records: changed(getState().records, record.id, record), failing: false });
  dismiss('saving');
  otherTabs.postMessage(record.id);
  return true;
}

/** Another tab got there first, so this page's version goes on as a notebook of its own. */
async function branchOff(id: string): Promise<void> {
  const [copyId, copy] = [newId(), asCopy(getState().unsaved.get(id)!)];
  setState({ unsaved: changed(getState().unsaved, id, undefined) });
  if (useNotebook.getState().id === id) useNotebook.setState({ id: copyId, notebook: copy });
  save(copyId, copy);
  notify({
    topic: 'conflict',
    text: `This notebook was changed elsewhere, so your version is saved as “${copy.name}”.`,
    problem: true,
  });
  await catchUp(id);
}

async function writeUnsaved(): Promise<void> {
  for (const [id, notebook] of getState().unsaved) {
    if (!(await write(nextRecord(id, notebook)))) return branchOff(id);
    const { unsaved } = getState();
    if (unsaved.get(id) === notebook) setState({ unsaved: changed(unsaved, id, undefined) });
  }
  if (hasParked) park();
}

export function save(id: string, notebook: NotebookDocument): void {
  setState({ unsaved: changed(getState().unsaved, id, notebook) });
  void enqueue(writeUnsaved);
}

export function erase(id: string): Promise<unknown> {
  return enqueue(async () => {
    setState({ unsaved: changed(getState().unsaved, id, undefined) });
    await deleteRecord(id);
    setState({ records: changed(getState().records, id, undefined) });
    otherTabs.postMessage(id);
  });
}

/** Shows a notebook without saving it. */
export function showUntouched(id: string, notebook: NotebookDocument): void {
  untouched = notebook;
  showNotebook(id, notebook);
}

/** Takes in what another tab wrote, unless this page has changes of its own to the same notebook. */
async function catchUp(id: string): Promise<void> {
  const record = await readRecord(id);
  if (getState().unsaved.has(id)) return;
  setState({ records: changed(getState().records, id, record) });
  if (record && useNotebook.getState().id === id) showUntouched(id, record.notebook);
}

/** A closing page cannot wait for IndexedDB. It leaves its last changes in localStorage for the next one. */
function park(): void {
  const records = [...getState().unsaved].map(([id, notebook]) => nextRecord(id, notebook));
  if (records.length > 0) localStorage.setItem(PARKED + writer, JSON.stringify(records));
  else if (hasParked) localStorage.removeItem(PARKED + writer);
  hasParked = records.length > 0;
}

async function recoverParked(): Promise<void> {
  const schema = v.pipe(v.string(), v.parseJson(), v.array(recordSchema));
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PARKED))) {
    const parked = v.safeParse(schema, localStorage.getItem(key));
    if (!parked.success) continue;
    for (const record of parked.output) {
      if (!(await write(record))) await write(nextRecord(newId(), asCopy(record.notebook)));
    }
    localStorage.removeItem(key);
  }
}

/** Resolves once the stored notebooks are known, or storage has failed. */
export function loadSaved(): Promise<unknown> {
  void enqueue(recoverParked);
  return enqueue(async () => {
    const { records, unreadable } = await readAllRecords();
    setState({ records: new Map(records.map((record) => [record.id, record])), unreadable });
  });
}

/** Saves every change to the open notebook from now on. */
export function startSaving(): void {
  useNotebook.subscribe(({ id, notebook }, before) => {
    if (notebook !== before.notebook && notebook !== untouched) save(id, notebook);
  });
  otherTabs.onmessage = ({ data: id }: MessageEvent<string>) => void enqueue(() => catchUp(id));
  addEventListener('pagehide', park);
  addEventListener('beforeunload', (event) => {
    if (getState().failing && getState().unsaved.size > 0) event.preventDefault();
  });
}
