import { expect, test } from './driver';

const FOREVER = 'while True:\n    pass';

test('a first visit shows a read and a write, and loads nothing from elsewhere @both', async ({
  notebook,
  page,
  baseURL,
}) => {
  const requests: string[] = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await page.goto('/');
  await expect(notebook.cell(1).getByTestId('result-shape')).toHaveText('(2, 3)');
  await expect(notebook.cell(3).getByRole('grid', { name: /^After/ })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Tensors' }).getByRole('listitem')).toHaveText([
    'x (2, 3, 4)',
    'y (2, 3)',
  ]);
  await expect(notebook.cell(1).locator('.monaco-editor').getByRole('textbox')).toBeFocused();
  await notebook.type('[0]');
  await expect(notebook.cell(1).getByTestId('result-shape')).toHaveText('(3,)');
  expect(requests.filter((url) => !url.startsWith(baseURL!))).toEqual([]);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
});

test('the picture follows an index typed key by key @both', async ({ notebook, page }) => {
  await notebook.open('');
  await notebook.edit();
  await notebook.type('x[0, :, [0, 2]]');
  await notebook.expectSources('x[0, :, [0, 2]]');
  await expect(page.getByTestId('result-shape')).toHaveText('(2, 3)');
  const result = page.getByRole('grid', { name: /^Result/ }).getByRole('gridcell');
  await expect(result).toHaveText(['0', '4', '8', '2', '6', '10']);
  await expect(page.getByTestId('value')).toHaveCount(0);
  await expect(page.getByTestId('backend')).toHaveText(notebook.hasAdapter ? 'WebGPU' : 'CPU');
});

test('a write is never applied twice, and later cells follow edits @both', async ({ notebook, page }) => {
  await notebook.openCells('v[[0, 1]] += 1', 'print(v[:3])');
  await expect(page.getByTestId('stdout')).toHaveText('[ 1 11 20]');
  await notebook.edit(0);
  await notebook.type('00');
  await expect(page.getByTestId('stdout')).toHaveText('[100 110  20]');
});

test('the backend menu switches between the adapter and the CPU @both', async ({ notebook, page }) => {
  await page.goto('/#code=print(v[[3,1]])&backend=cpu');
  const badge = page.getByTestId('backend');
  await expect(badge).toHaveText('CPU');
  await badge.click();
  await page.getByRole('menuitemradio', { name: /^WebGPU/ }).click();
  await notebook.replace('print(v[[4, 1]])');
  await expect(page.getByTestId('stdout')).toHaveText('[40 10]');
  await expect(badge).toHaveText(notebook.hasAdapter ? 'WebGPU' : 'CPU');
});

test('an error is underlined at its term and explained, over the last good picture', async ({
  notebook,
  page,
}) => {
  await notebook.open('i = v[:2]\ny = x[0, 1]');
  await notebook.edit();
  const shape = page.getByTestId('result-shape');
  await expect(shape).toHaveText('(4,)');
  const boxes = () => Promise.all([shape.boundingBox(), notebook.cell().boundingBox()]);
  const before = await boxes();
  await notebook.press('ArrowLeft');
  await notebook.type('7');
  await expect(page.getByTestId('error')).toHaveText(/^IndexError: .*17.*3/);
  await expect(page.locator('.code-error')).toHaveText('17');
  await expect(shape).toHaveText('(4,)');
  await expect(page.locator('[data-stale]')).toHaveCount(1);
  expect(await boxes()).toEqual(before);

  await notebook.type(', ,');
  await expect(page.getByTestId('error')).toHaveText(/^SyntaxError/);
  await expect(shape).toHaveText('(4,)');

  await notebook.press('Backspace', 'Backspace', 'Backspace', 'Backspace');
  await expect(page.getByTestId('error')).toHaveCount(0);
  await expect(page.locator('[data-stale]')).toHaveCount(0);
});

test('the cells below a broken line fail only once the typing pauses', async ({ notebook, page }) => {
  await page.clock.install();
  await notebook.openCells('y = x[0]', 'print(y.shape)');
  await notebook.edit();
  await expect(page.getByTestId('stdout')).toHaveText('(3, 4)');
  await page.clock.pauseAt(Date.now() + 600_000);
  await notebook.type('+');
  await expect(page.locator('[data-stale]')).toHaveCount(1);
  await notebook.type('q');
  await expect(page.getByTestId('error')).toHaveCount(0);
  await expect(page.getByTestId('stdout')).toHaveText('(3, 4)');

  await page.clock.resume();
  await expect(page.getByTestId('error')).toHaveText([/'q'/, /'y'/]);
  await expect(page.getByRole('region', { name: 'Tensors' })).toContainText('None defined');
});

test('a failing cell shows what it did before it failed, and later cells run', async ({ notebook, page }) => {
  await notebook.openCells('print(m[1:].shape)\nmissing', '1 + 1');
  await expect(page.getByTestId('error')).toHaveText(/^NameError: .*missing/);
  await expect(page.getByTestId('stdout')).toHaveText('(3, 5)');
  await expect(page.getByTestId('result-shape')).toHaveText('(3, 5)');
  await expect(page.getByTestId('value')).toHaveText('2');
});

test('a huge output shows both of its ends', async ({ notebook, page }) => {
  await notebook.open('for i in range(10000):\n    print("line", i)');
  await expect(page.getByTestId('stdout')).toHaveText(/^line 0\n[^]*line 9999\n$/);
  expect((await page.getByTestId('stdout').textContent())!.length).toBeLessThan(30_000);
  await notebook.button('Show them').click();
  await expect(page.getByTestId('stdout')).toContainText('line 5000');
});

test('Stop ends a runaway cell, until it is run again or edited @both', async ({ notebook, page }) => {
  await notebook.openCells(FOREVER, 'print("after")');
  await expect(page.getByRole('region', { name: 'Samples' }).getByRole('listitem')).toHaveCount(6);
  await notebook.button('Stop').click();
  await expect(page.getByTestId('stdout')).toHaveText('after');
  await notebook.expectSources(FOREVER, 'print("after")');

  await notebook.button('Run again').click();
  await expect(notebook.button('Stop')).toBeVisible();
  await notebook.press('i', 'i');
  await expect(notebook.button('Run again')).toBeVisible();

  await notebook.button('Run again').click();
  await notebook.edit(1);
  await notebook.button('Stop that cell').click();
  await expect(notebook.button('Run again')).toBeVisible();

  await notebook.replace('print("before")');
  await expect(page.getByTestId('stdout')).toHaveText(['before', 'after']);
});

test('a worker that does not answer is replaced', async ({ notebook, page }) => {
  await notebook.open('x[0]');
  await expect(page.getByTestId('result-shape')).toHaveText('(3, 4)');
  const [worker] = page.workers();
  const closed = worker.waitForEvent('close');
  await worker.evaluate('void setTimeout(() => { for (;;); })');
  await notebook.replace('m[0]');
  await expect(page.getByRole('grid', { name: /^Result/ }).getByRole('gridcell')).toHaveText([
    '0',
    '1',
    '2',
    '3',
    '4',
  ]);
  await closed;
});

test('a worker that crashes is restarted', async ({ page }) => {
  await page.goto('/#code=x[0]');
  await expect(page.getByTestId('result-shape')).toHaveText('(3, 4)');
  const [worker] = page.workers();
  const closed = worker.waitForEvent('close');
  await worker.evaluate('void setTimeout(() => { throw new Error("crash"); })');
  await closed;
  await expect(page.locator('.picture:not([data-stale])').getByTestId('result-shape')).toHaveText('(3, 4)');
});

test('an engine that cannot load is reported, and can be tried again', async ({ notebook, page }) => {
  await page.route('**/engine-*.js', (route) => route.abort());
  await notebook.open('print(1)');
  await expect(page.getByTestId('notice')).toContainText('The engine is not running');
  await page.unrouteAll();
  await notebook.button('Try again').click();
  await expect(page.getByTestId('stdout')).toHaveText('1');
});
