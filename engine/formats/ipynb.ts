import * as v from 'valibot';
import { DEFAULT_DIALECT, newCell, without, type DocumentCell, type NotebookDocument } from './document';
import { FormatError } from './errors';

/** A name that a notebook may use without defining it, and the Python that defines it. */
export interface SampleSource {
  readonly name: string;
  readonly source: string;
}

const CELL_ID = /^[\w-]{1,64}$/;
const SETUP_HEADING = '# Set-up added by Stridewise, where these names need no definition.';
const KERNEL = { name: 'python3', display_name: 'Python 3', language: 'python' };

const cellSchema = v.looseObject({
  cell_type: v.string(),
  source: v.union([v.string(), v.array(v.string())]),
  metadata: v.optional(
    v.looseObject({ stridewise: v.optional(v.object({ setup: v.optional(v.array(v.string())) })) }),
    {},
  ),
});

const fileSchema = v.object({
  cells: v.array(cellSchema),
  metadata: v.optional(
    v.looseObject({
      kernelspec: v.optional(v.looseObject({ language: v.optional(v.string()) })),
      stridewise: v.optional(v.object({ dialect: v.optional(v.string()) })),
    }),
    {},
  ),
});

function setupSource(used: readonly SampleSource[]): string {
  return [`${SETUP_HEADING}\nimport numpy as np`, ...used.map(({ source }) => source.trim())].join('\n\n');
}

function parseJson(text: string): unknown {
  if (text.trim() === '') throw new FormatError('it is empty.');
  if (/^\s*<(!doctype|html)/i.test(text)) {
    throw new FormatError('it is a web page. Download the raw notebook, not the page that shows it.');
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const detail = (error as Error).message.replace(/\s+/g, ' ');
    throw new FormatError(`it is not JSON, or it was cut short (${detail}).`);
  }
}

function parseFile(text: string): v.InferOutput<typeof fileSchema> {
  const json = parseJson(text);
  if (!v.is(v.object({ nbformat: v.unknown() }), json)) {
    throw new FormatError('it is JSON but not a Jupyter notebook, as it has no "nbformat".');
  }
  if (json.nbformat !== 4) {
    throw new FormatError(
      `it is in notebook format ${JSON.stringify(json.nbformat)}, and only format 4 is read. Save it again from Jupyter.`,
    );
  }
  const file = v.safeParse(fileSchema, json);
  if (!file.success) {
    throw new FormatError(
      `its "${v.getDotPath(file.issues[0])}" is missing or is not what a notebook holds.`,
    );
  }
  return file.output;
}

export function readIpynb(name: string, text: string, samples: readonly SampleSource[]): NotebookDocument {
  const file = parseFile(text);
  const language = file.metadata.kernelspec?.language ?? 'python';
  if (!/python/i.test(language)) throw new FormatError(`its code is ${language}, not Python.`);

  const cells = new Map<string, DocumentCell>();
  for (const { id, cell_type, source, metadata, ...rest } of file.cells) {
    const cell = newCell(cell_type, [source].flat().join(''));
    const setup = metadata.stridewise?.setup;
    if (setup && cell.source === setupSource(samples.filter((sample) => setup.includes(sample.name))))
      continue;
    const usableId = typeof id === 'string' && CELL_ID.test(id) && !cells.has(id) ? id : cell.id;
    const carried = { ...rest, metadata: without(metadata, 'stridewise') };
    cells.set(usableId, { ...cell, id: usableId, carried });
  }
  return {
    name,
    dialect: file.metadata.stridewise?.dialect ?? DEFAULT_DIALECT,
    cells: [...cells.values()],
    carried: without(file.metadata, 'stridewise'),
  };
}

function setupCell(cells: readonly DocumentCell[], samples: readonly SampleSource[]): DocumentCell {
  const words = new Set(cells.flatMap((cell) => (cell.type === 'code' && cell.source.match(/\w+/g)) || []));
  const used = samples.filter(({ name }) => words.has(name));
  const metadata = { stridewise: { setup: used.map(({ name }) => name) } };
  return { ...newCell('code', setupSource(used)), carried: { metadata } };
}

/** A cell may have changed type since it was read, and the format forbids the other type's fields. */
function fieldsOf({ type, carried }: DocumentCell): Record<string, unknown> {
  if (type === 'code') return { execution_count: null, outputs: [], ...without(carried, 'attachments') };
  return type === 'markdown' ? without(carried, 'execution_count', 'outputs') : carried;
}

/** Writes nbformat 4.5, led by a cell that defines what Jupyter would not know. */
export function writeIpynb(notebook: NotebookDocument, samples: readonly SampleSource[]): string {
  const cells = [setupCell(notebook.cells, samples), ...notebook.cells].map((cell) => ({
    cell_type: cell.type,
    id: cell.id,
    metadata: {},
    ...fieldsOf(cell),
    source: cell.source.match(/[^\n]*\n|[^\n]+/g) ?? [],
  }));
  const metadata = { kernelspec: KERNEL, ...notebook.carried, stridewise: { dialect: notebook.dialect } };
  return `${JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }, undefined, 1)}\n`;
}
