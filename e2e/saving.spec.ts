import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, NotebookDriver, test } from './driver';

const names = (page: Page) => page.getByRole('region', { name: 'Notebooks' }).getByRole('listitem');

/** Changes the one stored record behind the page's back. */
async function tamper(page: Page, change: object): Promise<void> {
  await page.evaluate(async (fields) => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('stridewise'));
    const store = database.transaction('notebooks', 'readwrite').objectStore('notebooks');
    const [record] = await done(store.getAll());
    await done(store.put({ ...record, ...fields }, record.id));
  }, change);
}

async function startSaved(notebook: NotebookDriver): Promise<void> {
  await notebook.open('a = ');
  await notebook.edit();
  await notebook.type('1');
  await notebook.saved();
}

test('a reload straight after a keystroke loses nothing, even if the write had not finished', async ({
  notebook,
  page,
}) => {
  await startSaved(notebook);
  await notebook.type('2');
  await page.reload();
  await notebook.expectSources('a = 12');

  await notebook.edit();
  await page.evaluate(() => {
    // A transaction that never ends holds up every later one.
    indexedDB.open('stridewise').onsuccess = ({ target }) => {
      const store = (target as IDBOpenDBRequest).result
        .transaction('notebooks', 'readwrite')
        .objectStore('notebooks');
      const spin = () => void (store.count().onsuccess = spin);
      spin();
    };
  });
  await notebook.type('345');
  await expect(page.getByTestId('save-state')).toHaveAttribute('aria-busy', 'true');
  await page.reload();
  await notebook.expectSources('a = 12345');
  await expect(names(page)).toHaveCount(1);
});

test('notebooks are made, renamed, switched, deleted and brought back', async ({ notebook, page }) => {
  await startSaved(notebook);
  await page.getByLabel('Notebook name').fill('First');
  await notebook.button('+ New notebook').click();
  await notebook.type('b = 2');
  await notebook.button('First').hover();
  await notebook.button('Rename First').click();
  await notebook.type('Alpha\n');
  await notebook.button('Alpha').click();
  await notebook.expectSources('a = 1');

  await notebook.button('Delete Alpha').click();
  await notebook.expectSources('b = 2');
  await expect(names(page)).toHaveText(['Untitled']);
  await notebook.button('Undo').click();
  await notebook.expectSources('a = 1');
  await notebook.saved();
  await page.reload();
  await expect(names(page)).toHaveText(['Alpha', 'Untitled']);
  await notebook.expectSources('a = 1');
});

test('a link never replaces saved work, and is saved only once edited', async ({ notebook, page }) => {
  await startSaved(notebook);
  expect(new URL(page.url()).hash).toBe('');
  await page.goto(`/#${new URLSearchParams({ code: 'print(1 + 2)', dialect: 'numpy' })}`);
  await expect(page.getByTestId('stdout')).toHaveText('3');
  await page.goBack();
  await notebook.expectSources('a = 1');
  await page.reload();
  await expect(names(page)).toHaveCount(1);
});

test('Ctrl-S keeps a link that was not edited', async ({ notebook, page }) => {
  await notebook.open('a = 1');
  await notebook.expectSources('a = 1');
  await notebook.press('ControlOrMeta+s');
  await notebook.saved();
  await page.goto('/');
  await notebook.expectSources('a = 1');
});

test('a dropped file opens, under a name of its own', async ({ notebook, page }) => {
  await notebook.openCells('1');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['print(2)'], 'cells.py'));
    return transfer;
  });
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByTestId('stdout')).toHaveText('2');
  await expect(names(page)).toHaveText(['cells', 'cells 2']);
});

test('a link to another dialect says so', async ({ notebook, page }) => {
  await page.goto('/#code=print(1)&dialect=fortran');
  await expect(page.getByTestId('error')).toHaveText(/^Unsupported: .*fortran/);
  await notebook.button('Switch to NumPy 2.5').click();
  await expect(page.getByTestId('stdout')).toHaveText('1');
});

test('two tabs on one notebook follow each other', async ({ notebook, context }) => {
  await startSaved(notebook);
  const other = new NotebookDriver(await context.newPage());
  await other.page.goto('/');
  await other.edit();
  await other.type('2');
  await notebook.expectSources('a = 12');
  await notebook.edit();
  await notebook.type('3');
  await other.expectSources('a = 123');
  await expect(names(other.page)).toHaveCount(1);
});

test('a change that this tab has not seen is not overwritten', async ({ notebook, page }) => {
  await startSaved(notebook);
  await tamper(page, { revision: 9, writer: 'another tab' });
  await notebook.type('23');
  await expect(page.getByTestId('notice')).toContainText('changed elsewhere');
  await notebook.saved();
  await page.reload();
  await expect(names(page)).toHaveText(['From a link', 'From a link (copy)']);
  await notebook.expectSources('a = 123');
  await notebook.button('From a link').click();
  await notebook.expectSources('a = 1');
});

test('a damaged record is kept, and can be downloaded', async ({ notebook, page }) => {
  await startSaved(notebook);
  await tamper(page, { notebook: 'what is left' });
  await page.reload();
  await page.getByLabel('Notebook name').fill('Later work');
  await notebook.saved();
  await page.reload();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: /^Unreadable notebook/ }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toContain('what is left');
});

test('a failure to save is told, and the work is saved once there is room', async ({ notebook, page }) => {
  await startSaved(notebook);
  const put = await page.evaluateHandle(() => IDBObjectStore.prototype.put);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await notebook.type('2');
  await expect(page.getByTestId('save-state')).toHaveText('Not saved');
  await expect(page.getByTestId('notice')).toContainText('storage is full');

  await put.evaluate((original) => void (IDBObjectStore.prototype.put = original));
  await notebook.type('3');
  await notebook.saved();
  await expect(page.getByTestId('notice')).toHaveCount(0);
});

test('a downloaded notebook defines its samples, and opens as it was', async ({ notebook, page }) => {
  await notebook.openCells('y = m[0]', 'print(y)');
  const download = page.waitForEvent('download');
  await notebook.button('Download').click();
  expect((await download).suggestedFilename()).toBe('cells.ipynb');
  const text = await readFile(await (await download).path(), 'utf8');
  expect(JSON.parse(text).cells[0].source.join('')).toMatch(/import numpy as np\s+m = /);

  await notebook.openFile('again.ipynb', text);
  await expect(names(page)).toHaveText(['again', 'cells']);
  await notebook.expectSources('y = m[0]', 'print(y)');
  await expect(page.getByTestId('stdout')).toHaveText('[0 1 2 3 4]');
});

test('a program opens as one cell, and a bad file changes nothing', async ({ notebook, page }) => {
  await notebook.open('');
  await notebook.openFile('windows.py', '\uFEFFa = 1\r\nx[a, 9]\r\n');
  await expect(page.locator('.code-error')).toHaveText('9');
  await notebook.openFile('cut.ipynb', '{"cells": [');
  await expect(page.getByTestId('notice')).toHaveText(/Cannot open cut\.ipynb: .*cut short/);
  await notebook.expectSources('a = 1\nx[a, 9]');
});
