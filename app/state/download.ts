import type { NotebookDocument } from '../../engine/formats/document';
import { writeIpynb } from '../../engine/formats/ipynb';
import { samples } from '../../engine/notebook/samples';

export function downloadText(fileName: string, text: string, type: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadNotebook(notebook: NotebookDocument): void {
  const name = notebook.name.replace(/[\\/:*?"<>|]/g, '').trim() || 'Untitled';
  downloadText(`${name}.ipynb`, writeIpynb(notebook, samples), 'application/x-ipynb+json');
}
