import { newCell, newDocument, type NotebookDocument } from './document';
import { FormatError } from './errors';
import { readIpynb, type SampleSource } from './ipynb';

export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new FormatError('it is not UTF-8 text. Save it again as UTF-8.');
  }
}

/** Reads a Jupyter notebook, or a Python program as a notebook of one cell. */
export function readNotebookFile(
  fileName: string,
  bytes: Uint8Array,
  samples: readonly SampleSource[],
): NotebookDocument {
  const match = /^(.*)\.(ipynb|py)$/i.exec(fileName);
  if (!match) throw new FormatError('only .ipynb notebooks and .py programs can be opened.');
  const [, name, extension] = match;
  const text = decodeText(bytes);
  return extension.toLowerCase() === 'py'
    ? newDocument(name, [newCell('code', text.replace(/[\r\n]+$/, ''))])
    : readIpynb(name, text, samples);
}
