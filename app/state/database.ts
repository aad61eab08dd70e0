import { openDB, type IDBPDatabase } from 'idb';
import * as v from 'valibot';
import { documentSchema } from '../../engine/formats/document';

const STORE = 'notebooks';

export const recordSchema = v.object({
  format: v.literal(1),
  id: v.string(),
  /** One more than that of the record which it replaced. */
  revision: v.number(),
  /** The page that wrote it. */
  writer: v.string(),
  savedAt: v.number(),
  notebook: documentSchema,
});

export type NotebookRecord = v.InferOutput<typeof recordSchema>;

/** A stored value that is damaged, or is in a newer format. It is never written over. */
export interface UnreadableRecord {
  readonly key: string;
  readonly value: unknown;
}

let connection: Promise<IDBPDatabase> | undefined;

function database(): Promise<IDBPDatabase> {
  return (connection ??= openDB('stridewise', 1, {
    upgrade: (created) => void created.createObjectStore(STORE),
    terminated: () => (connection = undefined),
  }));
}

export async function readRecord(id: string): Promise<NotebookRecord | undefined> {
  const value: unknown = await (await database()).get(STORE, id);
  return v.is(recordSchema, value) ? value : undefined;
}

export async function readAllRecords(): Promise<{
  records: NotebookRecord[];
  unreadable: UnreadableRecord[];
}> {
  const { store } = (await database()).transaction(STORE);
  const [keys, values]: [IDBValidKey[], unknown[]] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const records: NotebookRecord[] = [];
  const unreadable: UnreadableRecord[] = [];
  for (const [position, value] of values.entries()) {
    if (v.is(recordSchema, value)) records.push(value);
    else unreadable.push({ key: String(keys[position]), value });
  }
  return { records, unreadable };
}

function follows(record: NotebookRecord, stored: unknown): boolean {
  if (stored === undefined) return true;
  return (
    v.is(recordSchema, stored) && (stored.writer === record.writer || stored.revision === record.revision - 1)
  );
}

/** Resolves to false, having written nothing, if that would overwrite something its writer has not seen. */
export async function writeRecord(record: NotebookRecord): Promise<boolean> {
  const { store, done } = (await database()).transaction(STORE, 'readwrite');
  const write = async (): Promise<boolean> => {
    if (!follows(record, await store.get(record.id))) return false;
    await store.put(record, record.id);
    return true;
  };
  const [written] = await Promise.all([write(), done]);
  return written;
}

export async function deleteRecord(id: string): Promise<void> {
  await (await database()).delete(STORE, id);
}
