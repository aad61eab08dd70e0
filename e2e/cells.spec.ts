import { expect, test } from './driver';

test("Jupyter's keys add, move, delete and restore cells", async ({ notebook, page }) => {
  await notebook.open('n = 1');
  await notebook.edit();
  await notebook.press('Shift+Enter');
  await notebook.type('print(n)');
  await notebook.press('Alt+Enter');
  await notebook.type('n = 2');
  await notebook.press('Control+Enter', 'Control+Shift+ArrowUp');
  await notebook.expectSources('n = 1', 'n = 2', 'print(n)');
  await expect(page.getByTestId('stdout')).toHaveText('2');

  await notebook.press('d', 'd');
  await expect(page.getByTestId('stdout')).toHaveText('1');
  await notebook.press('z');
  await expect(page.getByTestId('stdout')).toHaveText('2');

  await notebook.press('k', 'a', 'Enter', '0', 'Escape', 'j', 'ArrowDown', 'b', 'Enter', '3');
  await notebook.expectSources('0', 'n = 1', 'n = 2', '3', 'print(n)');
  await notebook.press('ArrowUp', '0', 'ArrowDown', '1');
  await notebook.expectSources('0', 'n = 1', 'n = 20', '13', 'print(n)');
});

test('cells are copied, cut and pasted', async ({ notebook, page }) => {
  await notebook.openCells('v += 1', 'print(v[0])');
  await notebook.edit();
  await notebook.press('Escape', 'c', 'v');
  await expect(page.getByTestId('stdout')).toHaveText('2');
  await notebook.press('j', 'x', 'k', 'v');
  await notebook.expectSources('v += 1', 'print(v[0])', 'v += 1');
  await expect(page.getByTestId('stdout')).toHaveText('1');
});

test('buttons do the same', async ({ notebook, page }) => {
  await notebook.openCells('1', '2');
  await notebook.edit(0);
  await expect(notebook.button('Move up')).toBeDisabled();
  await notebook.button('Move down').click();
  await page.mouse.move(0, 0);
  await notebook.button('Add a cell above').click();
  await notebook.expectSources('2', '', '1');

  await notebook.edit(2);
  await notebook.button('Delete the cell').click();
  await notebook.expectSources('2', '');
  await notebook.button('Undo').click();
  await notebook.button('Shortcuts').click();
  await page.getByRole('menuitem', { name: 'Run and add a cell below' }).click();
  await expect(notebook.cells).toHaveCount(4);
  await notebook.type('3');
  await notebook.button('+ Code').click();
  await notebook.type('4');
  await notebook.expectSources('2', '', '1', '3', '4');
});

test('a text cell shows Markdown, with no HTML and no remote images', async ({ notebook, page }) => {
  await notebook.open('');
  await notebook.button('+ Text').click();
  await notebook.type('# Notes\n<b>raw</b> ![plot](/plot.png)\n\n| axis |\n| - |\n| 0 |');
  await notebook.press('Control+Enter');
  const cell = notebook.cell(1);
  await expect(cell.getByRole('heading')).toHaveText('Notes');
  await expect(cell).toContainText('<b>raw</b> [image: plot]');
  await expect(cell.getByRole('columnheader')).toHaveText('axis');
  await expect(cell.locator('b, img')).toHaveCount(0);

  await cell.getByRole('heading').dblclick();
  await page.getByLabel('Markdown').fill('print(6 * 7)');
  await notebook.press('Escape', 'y');
  await expect(page.getByTestId('stdout')).toHaveText('42');
  await notebook.press('m');
  await expect(page.getByTestId('stdout')).toHaveCount(0);
});

test('each sample reveals its source and can be tried', async ({ notebook, page }) => {
  await notebook.open('');
  const samples = page.getByRole('region', { name: 'Samples' });
  for (const [position, name] of ['v', 'm', 'x', 'img', 'tokens', 'kv'].entries()) {
    await samples.getByRole('button', { name: new RegExp(`^${name} \\(`) }).click();
    await expect(page.getByRole('dialog').locator('pre')).toContainText(`${name} = `);
    await notebook.button('Try it in a cell').click();
    await expect(notebook.cell(position + 1).getByTestId('result-shape')).toBeVisible();
    await expect(notebook.cell(position + 1).getByRole('textbox')).toBeFocused();
  }
});

test('the theme follows the system until one is chosen', async ({ notebook, page }) => {
  const root = page.locator('html');
  await notebook.open('name = 1');
  const code = page.locator('.view-line span span').first();
  await expect(code).toHaveCSS('color', 'rgb(23, 32, 42)');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(root).toHaveAttribute('data-theme', 'dark');
  await expect(code).toHaveCSS('color', 'rgb(229, 233, 238)');

  await notebook.button('Use the light theme').click();
  await page.reload();
  await expect(root).toHaveAttribute('data-theme', 'light');
  await expect(root).toHaveCSS('background-color', 'rgb(244, 245, 247)');
});

test('a narrow window fits the page, and keeps the sidebar behind a button', async ({ notebook, page }) => {
  await page.setViewportSize({ width: 380, height: 700 });
  await page.goto('/');
  await expect(page.getByTestId('result-shape').first()).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(380);
  await expect(page.getByRole('complementary')).toBeHidden();
  await notebook.button('Tensors and notebooks').click();
  await notebook.button('+ New notebook').click();
  await expect(page.getByRole('complementary')).toBeHidden();
  await notebook.expectSources('');
});

test('Tab leads from a cell to its picture, and leaves the code alone', async ({ notebook, page }) => {
  await notebook.open('x[0]');
  await notebook.edit();
  const source = page.getByRole('grid', { name: /^Source/ });
  await expect(source).toBeVisible();
  await notebook.press('Escape');
  await expect(async () => {
    await notebook.press('Tab');
    await expect(source).toBeFocused({ timeout: 100 });
  }).toPass({ intervals: [0], timeout: 15_000 });
  await notebook.expectSources('x[0]');
});

test('a notebook with the same cell ids does not inherit pictures', async ({ notebook, page }) => {
  const file = (source: string) =>
    JSON.stringify({ nbformat: 4, cells: [{ id: 'a', cell_type: 'code', source }] });
  await notebook.open('');
  await notebook.openFile('good.ipynb', file('m[1]'));
  await expect(page.getByTestId('result-shape')).toHaveText('(5,)');
  await notebook.openFile('bad.ipynb', file('x[9]'));
  await expect(page.getByTestId('error')).toContainText('IndexError');
  await expect(page.getByRole('grid')).toHaveCount(0);
});
