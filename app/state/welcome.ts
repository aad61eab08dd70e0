import { newCell, newDocument, type NotebookDocument } from '../../engine/formats/document';

export function welcomeNotebook(): NotebookDocument {
  return newDocument('Why did my axes swap?', [
    newCell(
      'markdown',
      '**Change an index and the picture follows.** Point at an element to see where it came from.',
    ),
    newCell('code', 'x = np.arange(24).reshape(2, 3, 4)\ny = x[0, :, [0, 2]]'),
    newCell(
      'markdown',
      'Three rows and two columns came out as `(2, 3)`. When a slice stands between an integer and a list, ' +
        "NumPy puts the list's axis first. Try `x[0][:, [0, 2]]` above. Writes are drawn too:",
    ),
    newCell('code', 'x[1, [0, 0, 2], 1:3] += 100'),
    newCell('code'),
  ]);
}
