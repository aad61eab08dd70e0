import { describe, expect, test } from 'vitest';
import { newCell, newDocument, withSource } from './document';
import { FormatError } from './errors';
import { readNotebookFile } from './files';
import { readIpynb, writeIpynb } from './ipynb';

const samples = [
  { name: 'v', source: 'v = np.arange(10)' },
  { name: 'm', source: 'm = np.arange(20).reshape(4, 5)' },
];
const write = (notebook) => JSON.parse(writeIpynb(notebook, samples));
const read = (json) => readIpynb('name', JSON.stringify(json), samples);
const open = (name, text) => readNotebookFile(name, new TextEncoder().encode(text), samples);
const sources = (notebook) => notebook.cells.map((cell) => cell.source);

const fromJupyter = {
  nbformat: 4,
  nbformat_minor: 5,
  metadata: { kernelspec: { name: 'mine', display_name: 'Mine' }, authors: [{ name: 'Ada' }] },
  cells: [
    { cell_type: 'raw', id: 'a', metadata: { format: 'text/latex' }, source: ['\\newpage'] },
    { cell_type: 'markdown', id: 'b', metadata: {}, attachments: { 'a.png': {} }, source: ['# Hi\n', 'you'] },
    {
      cell_type: 'code',
      id: 'c',
      metadata: { tags: ['slow'] },
      execution_count: 3,
      outputs: [{ output_type: 'stream', name: 'stdout', text: ['1\n'] }],
      source: ['print(1)'],
    },
  ],
};

describe('the set-up cell', () => {
  const notebook = newDocument('name', [newCell('markdown', 'v'), newCell('code', 'value = m[0]\n')]);

  test('imports NumPy and defines only the samples that the code names', () => {
    const lines = write(notebook).cells[0].source.join('').split('\n');
    expect(lines.slice(1)).toEqual(['import numpy as np', '', samples[1].source]);
  });

  test('is dropped on opening', () => {
    expect(sources(read(write(notebook)))).toEqual(sources(notebook));
  });

  test('becomes an ordinary cell once edited', () => {
    const file = write(notebook);
    file.cells[0].source.push('\nmine = 1');
    const reopened = read(write(read(file)));
    expect(reopened.cells).toHaveLength(3);
    expect(reopened.cells[0].source).toMatch(/mine = 1$/);
  });
});

describe('a notebook from Jupyter', () => {
  test('keeps the cells, outputs and metadata that are not used here', () => {
    const file = write(read(fromJupyter));
    expect(file.cells.slice(1)).toEqual(fromJupyter.cells);
    expect(file.metadata).toMatchObject(fromJupyter.metadata);
  });

  test('loses the output of an edited cell, but not its metadata', () => {
    const cells = [withSource(read(fromJupyter).cells[2], 'print(2)')];
    const [, cell] = write(newDocument('name', cells)).cells;
    expect(cell).toMatchObject({ outputs: [], execution_count: null, metadata: { tags: ['slow'] } });
  });

  test('has only the fields of its new type when a cell changes type', () => {
    const [, text, code] = read(fromJupyter).cells;
    const cells = [
      { ...text, type: 'code' },
      { ...code, type: 'markdown' },
    ];
    const written = write(newDocument('name', cells)).cells.map((cell) => Object.keys(cell).sort().join());
    expect(written.slice(1)).toEqual([
      'cell_type,execution_count,id,metadata,outputs,source',
      'cell_type,id,metadata,source',
    ]);
  });

  test('gets new ids for those missing, repeated or malformed', () => {
    const cells = [undefined, 'a', 'a', 'not valid'].map((id) => ({ cell_type: 'code', id, source: '' }));
    const ids = read({ nbformat: 4, cells }).cells.map((cell) => cell.id);
    expect(new Set(ids).size).toBe(4);
    for (const id of ids) expect(id).toMatch(/^\w+$/);
  });
});

test('the dialect survives a round trip', () => {
  expect(read(write(newDocument('name', [], 'torch'))).dialect).toBe('torch');
});

test('a byte-order mark and Windows line ends change nothing', () => {
  expect(sources(open('a.PY', '\uFEFFa = 1\r\nb = 2\r\n'))).toEqual(['a = 1\nb = 2']);
  const cells = [{ cell_type: 'code', source: ['a = 1\r\n', 'b = 2'] }];
  expect(sources(open('a.ipynb', `\uFEFF${JSON.stringify({ nbformat: 4, cells })}`))).toEqual([
    'a = 1\nb = 2',
  ]);
});

test.each([
  ['a.npy', '', /only \.ipynb/],
  ['a.ipynb', ' ', /empty/],
  ['a.ipynb', '{"cells": [', /cut short/],
  ['a.ipynb', '\n<!DOCTYPE html>', /web page/],
  ['a.ipynb', '{"nbformat": "4", "cells": []}', /format "4"/],
  ['a.ipynb', '[1]', /not a Jupyter notebook/],
  ['a.ipynb', '{"nbformat": 3, "worksheets": []}', /format 3/],
  ['a.ipynb', '{"nbformat": 4, "cells": [{"cell_type": "code", "source": 1}]}', /cells\.0\.source/],
  ['a.ipynb', '{"nbformat": 4, "cells": [], "metadata": {"kernelspec": {"language": "R"}}}', /R, not Python/],
])('%s holding %j is refused', (name, text, message) => {
  expect(() => open(name, text)).toThrow(FormatError);
  expect(() => open(name, text)).toThrow(message);
});

test('text in another encoding is refused', () => {
  expect(() => readNotebookFile('a.py', Uint8Array.of(0x23, 0xe9, 0x0a), samples)).toThrow(/not UTF-8/);
});
