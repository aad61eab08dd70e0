import { expect, test } from './driver';

test('typing begun before Monaco has loaded goes on in it', async ({ notebook, page }) => {
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/MonacoEditor-*.js', (route) => held.then(() => route.continue()));
  await notebook.open('');
  await page.getByLabel('Code', { exact: true }).click();
  await notebook.type('x[0]');
  await notebook.press('ArrowLeft');
  await expect(page.getByTestId('result-shape')).toHaveText('(3, 4)');
  await expect(page.locator('.code-hint')).toHaveText('(3, 4) view');
  const before = await page.locator('.code-editor').boundingBox();

  release();
  await expect(page.locator('.view-lines')).toBeVisible();
  await notebook.type(', 1:');
  await notebook.expectSources('x[0, 1:]');
  expect(await page.locator('.code-editor').boundingBox()).toEqual(before);
});

test('the caret at the end of a line stands clear of its hint', async ({ notebook, page }) => {
  await notebook.open('x[0]');
  await notebook.edit();
  const box = async (selector: string) => (await page.locator(`.monaco-editor ${selector}`).boundingBox())!;
  await expect.poll(async () => (await box('.code-hint')).x - (await box('.cursor')).x).toBeGreaterThan(10);
});

test('shapes are hinted, and terms take the colours of their axes', async ({ notebook, page }) => {
  await notebook.open('y = x[0, :, [0, 2]]');
  await expect(page.locator('.monaco-editor .code-hint')).toHaveText('(2, 3) copy');
  const underlined = (hue: number) => page.locator(`.code-hue-${hue}`).allTextContents();
  expect(await Promise.all([0, 1, 2].map(async (hue) => (await underlined(hue)).join('')))).toEqual([
    '0',
    ':',
    '[0,\u00a02]',
  ]);

  await page.locator('.code-hue-1').hover();
  await expect(page.locator('.code-lit')).toHaveText(':');
  await page.getByTestId('backend').hover();
  await expect(page.locator('.code-lit')).toHaveCount(0);
});

test('completions know variables, np and arrays', async ({ notebook, page }) => {
  await notebook.openCells('weights = np.zeros((2, 5))', '');
  await notebook.edit(1);
  const suggestions = page.locator('.suggest-widget.visible');
  await notebook.type('wei');
  await expect(suggestions).toContainText('(2, 5) float64');
  await notebook.press('Tab');
  await notebook.type('.resh');
  await expect(suggestions).toContainText('reshape');
  await notebook.press('ArrowDown', 'Enter');
  await notebook.type('(10) + np.aran');
  await expect(suggestions).toContainText('arange');
  await notebook.press('Tab');
  await notebook.expectSources('weights = np.zeros((2, 5))', 'weights.reshape(10) + np.arange');
});

test('Enter makes a new line, whatever is suggested', async ({ notebook, page }) => {
  await notebook.open('');
  await notebook.edit();
  await notebook.type('if v:\nx[0]\nfor i in v\nto');
  await expect(page.locator('.suggest-widget.visible')).toContainText('tokens');
  await notebook.type('\npass');
  await notebook.expectSources('if v:\n    x[0]\n    for i in v\n    to\n    pass');
});

test('closing brackets and quotes never add to what was typed', async ({ notebook }) => {
  const line = 'print("a[b", x[0, :, [0, 2]], f"{v[1]}")  # it\'s (fine';
  await notebook.open('');
  await notebook.edit();
  await notebook.type(line);
  await notebook.expectSources(line);
});

test('a new last cell has room for its picture, and stays put when that goes', async ({ notebook, page }) => {
  await notebook.openCells('x[0]', 'x[1]', 'x[:, 0]');
  await expect(page.getByTestId('result-shape')).toHaveCount(3);
  await notebook.edit(2);
  await notebook.press('Shift+Enter');
  await notebook.type('x[:, 1]');
  await expect(notebook.cell(3).getByRole('grid', { name: /^Source/ })).toBeInViewport({ ratio: 1 });

  await page.evaluate(async () => {
    scrollTo(0, document.body.scrollHeight);
    await new Promise(requestAnimationFrame);
  });
  const top = async () => (await notebook.cell(3).boundingBox())!.y;
  const before = await top();
  await notebook.press('ControlOrMeta+a', 'Backspace');
  await expect(page.getByTestId('result-shape')).toHaveCount(3);
  expect(await top()).toBeCloseTo(before, -1);
});

test('a long notebook has editors only near the screen, and scrolls over them', async ({
  notebook,
  page,
}) => {
  await notebook.openCells(...Array.from({ length: 100 }, (_, count) => `a = ${count}`));
  await notebook.edit(0);
  await notebook.type('7');
  await page.mouse.wheel(0, 100_000);
  await expect(notebook.cell(99).locator('.view-lines')).toBeInViewport();
  expect(await page.locator('.view-lines').count()).toBeLessThan(30);

  await notebook.edit(99);
  await expect(notebook.cell(0).locator('.view-lines')).toHaveCount(0);
  await notebook.edit(0);
  await notebook.press('ControlOrMeta+z');
  await expect(notebook.cell(0).locator('.view-lines')).toHaveText('a = 0');
});

test('the page follows the caret down a growing cell', async ({ notebook, page }) => {
  await notebook.open('# line\n'.repeat(25));
  await notebook.edit();
  await notebook.type('\n'.repeat(12) + '# end');
  await expect(page.locator('.view-line', { hasText: 'end' })).toBeInViewport();
});

test.describe('on a phone', () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });

  test('the plain editor shows terms, hints and errors', async ({ notebook, page }) => {
    await notebook.open('y = x[0, 1:]');
    await expect(page.locator('.marked-text .code-term')).toHaveText(['0', '1:']);
    await expect(page.locator('.marked-text .code-hint')).toHaveText('(2, 4) view');
    await page.getByLabel('Code', { exact: true }).fill('y = x[5, 1:]');
    await expect(page.locator('.marked-text .code-error')).toHaveText('5');
    await expect(page.locator('.marked-text')).toHaveText('y = x[5, 1:]');
  });
});
