import * as v from 'valibot';

const fields = v.record(v.string(), v.unknown());

const cellSchema = v.object({
  id: v.string(),
  /** `code`, `markdown`, or a type that is only carried along, such as `raw`. */
  type: v.string(),
  /** Lines end in `\n` alone, so that offsets mean the same to the editor and the engine. */
  source: v.string(),
  /** The cell's other fields in the file that it came from. */
  carried: fields,
});

export const documentSchema = v.object({
  name: v.string(),
  dialect: v.string(),
  cells: v.array(cellSchema),
  /** The metadata of the file that it came from. */
  carried: fields,
});

export type DocumentCell = Readonly<v.InferOutput<typeof cellSchema>>;
export type NotebookDocument = Readonly<v.InferOutput<typeof documentSchema>>;

export const DEFAULT_DIALECT = 'numpy';

export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function newCell(type: string, source = ''): DocumentCell {
  return { id: newId(), type, source: source.replace(/\r\n?/g, '\n'), carried: {} };
}

export function newDocument(
  name: string,
  cells: DocumentCell[],
  dialect = DEFAULT_DIALECT,
): NotebookDocument {
  return { name, dialect, cells, carried: {} };
}

/** What Jupyter stored as the cell's output no longer belongs to it once its source has changed. */
export function withSource(cell: DocumentCell, source: string): DocumentCell {
  return { ...cell, source, carried: without(cell.carried, 'outputs', 'execution_count') };
}

export function without(record: Record<string, unknown>, ...keys: string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}
