import type { Locator, Page } from '@playwright/test';
import { expect, test } from './driver';

const HUGE = 'a = np.arange(4096 * 4096, dtype=np.int32).reshape(4096, 4096)\n';

function grid(page: Page, role: string): Locator {
  return page.getByRole('grid', { name: new RegExp(`^${role}`) });
}

function cell(page: Page, role: string, text: string | number): Locator {
  return grid(page, role).getByRole('gridcell', { name: String(text), exact: true });
}

function selected(page: Page, role: string): Locator {
  return grid(page, role).getByRole('gridcell', { selected: true });
}

function lit(page: Page, role: string): Locator {
  return grid(page, role).locator('[data-lit]');
}

function header(page: Page, role: string): Locator {
  return page.locator(`[data-role=${role}] .picture-header`);
}

async function expectCells(cells: Locator, values: (string | number)[]): Promise<void> {
  await expect(cells).toHaveText(values.map(String));
}

/** The canvas's colour just inside a cell's left edge, clear of its number. */
function fillOf(target: Locator): Promise<string> {
  return target.evaluate((element: HTMLElement) => {
    const pen = element.closest('[role=grid]')!.querySelector('canvas')!.getContext('2d')!;
    const [x, y] = [element.offsetLeft + 4, element.offsetTop + element.offsetHeight / 2];
    return pen.getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data.join();
  });
}

test('a read is drawn with matching fills, and hovering links its cells @both', async ({
  page,
  notebook,
}) => {
  await notebook.open('y = x[0, :, [0, 2]]');
  const equation = page.getByTestId('equation');
  await expect(page.getByTestId('result-shape')).toHaveText('(2, 3)');
  await expectCells(grid(page, 'Index').getByRole('gridcell'), [0, 2]);
  await expectCells(selected(page, 'Source'), [0, 2, 4, 6, 8, 10]);
  await expectCells(grid(page, 'Result').getByRole('gridcell'), [0, 4, 8, 2, 6, 10]);
  await expect(equation).toHaveText('Selects 6 of 24 elements.');
  expect(await fillOf(cell(page, 'Result', 6))).toBe(await fillOf(cell(page, 'Source', 6)));
  expect(await fillOf(cell(page, 'Result', 6))).not.toBe(await fillOf(cell(page, 'Source', 4)));

  await cell(page, 'Result', 6).hover();
  await expect(equation).toHaveText('y[1, 1] = x[0, 1, [0, 2][1]] = x[0, 1, 2] = 6');
  await expectCells(lit(page, 'Source'), [6]);
  await expectCells(lit(page, 'Index'), [2]);
  await cell(page, 'Index', 0).hover();
  await expectCells(lit(page, 'Source'), [0, 4, 8]);
  await page.mouse.move(0, 0);
  await expect(equation).toHaveText('Selects 6 of 24 elements.');
});

test('the keyboard walks a grid and jumps to the partner @both', async ({ page, notebook }) => {
  await notebook.open('y = x[:, 1:]');
  const equation = page.getByTestId('equation');
  await grid(page, 'Source').focus();
  await expect(equation).toHaveText('y[0, 0, 0] = x[0, 1, 0] = 4');
  await notebook.press('ArrowRight', 'ArrowDown', 'PageDown');
  await expect(equation).toHaveText('y[1, 1, 1] = x[1, 2, 1] = 21');
  await notebook.press('Enter');
  await expect(grid(page, 'Result')).toBeFocused();
  await notebook.press('ArrowUp');
  await expect(equation).toHaveText('y[1, 0, 1] = x[1, 1, 1] = 17');
  await notebook.press('Shift+Tab');
  await expect(grid(page, 'Source')).toBeFocused();
});

test('a term lights what it selects, and a shape chip lights its term @both', async ({ page, notebook }) => {
  await notebook.open('m[1:3]\nm[0, [1, 4]]');
  await page.locator('.code-term', { hasText: '4' }).hover();
  await expectCells(lit(page, 'Source'), [1, 4, 6, 9, 11, 14, 16, 19]);
  await page.locator('.code-term', { hasText: '3' }).hover();
  await expect(page.getByTestId('equation')).toHaveText('1:3 keeps 2 of 4 positions on axis 0.');
  await page.mouse.move(0, 0);
  await expect(page.getByTestId('result-shape')).toHaveText('(2,)');
  await page.getByTitle('axis 0').first().hover();
  await expect(page.locator('.code-lit')).toHaveText('0');
  await expectCells(lit(page, 'Source'), [0, 1, 2, 3, 4]);
  await cell(page, 'Index', 4).hover();
  await expect
    .poll(() =>
      page
        .locator('.code-lit')
        .allTextContents()
        .then((parts) => parts.join('')),
    )
    .toMatch(/^\[1,\s4\]$/);
});

test('an axis has one colour in the code and the picture, and a result says whether it is a view @both', async ({
  page,
  notebook,
}) => {
  await notebook.open('x[1, 2:, ::3]');
  await expect(header(page, 'result')).toHaveText('result (1, 2) int64 · view');
  const colourOf = (target: Locator): Promise<string> =>
    target.evaluate((element) => getComputedStyle(element).color);
  const colours = new Set<string>();
  for (const axis of [0, 1, 2]) {
    const colour = await colourOf(header(page, 'source').getByTitle(`axis ${axis}`));
    await expect(page.locator('.code-term', { hasText: String(axis + 1) })).toHaveCSS('color', colour);
    if (axis > 0)
      await expect(header(page, 'result').getByTitle(`axis ${axis - 1}`)).toHaveCSS('color', colour);
    colours.add(colour);
  }
  expect(colours.size).toBe(3);
  await notebook.replace('x[1, [2], ::3]');
  await expect(header(page, 'result')).toHaveText('result (1, 2) int64 · copy');
});

test('a source cell is linked to every result cell that read it, and to each index @both', async ({
  page,
  notebook,
}) => {
  await notebook.open('y = m[[[0], [2]], [1, 3, 1]]');
  await cell(page, 'Source', 11).hover();
  await expect(page.getByTestId('equation')).toContainText('Read twice: y[1, 0], y[1, 2]');
  await expectCells(lit(page, 'Result'), [11, 11]);
  await expectCells(lit(page, 'Index'), [2, 1, 1]);
  await cell(page, 'Source', 12).hover();
  await expect(page.getByTestId('equation')).toContainText('Not selected.');
  await expect(lit(page, 'Result')).toHaveCount(0);
});

test('a mask is drawn with its True entries selected @both', async ({ page, notebook }) => {
  await notebook.open('y = m[m % 7 == 0]');
  await expectCells(selected(page, 'Index'), ['True', 'True', 'True']);
  await selected(page, 'Index').last().hover();
  await expect(page.getByTestId('equation')).toHaveText('y[2] = m[2, 4] = 14');
});

test('every rank is drawn, whole up to 6 and by slices above @both', async ({ page, notebook }) => {
  for (let rank = 0; rank <= 8; rank++) {
    await notebook.open(`np.arange(${2 ** rank}).reshape((2,) * ${rank})[..., None]`);
    await expect(page.getByTestId('result-shape')).toHaveText(
      rank === 0 ? '(1,)' : `(${'2, '.repeat(rank)}1)`,
    );
    await expectCells(selected(page, 'Source'), [...Array(2 ** Math.min(rank, 6)).keys()]);
  }
  await notebook.button('Next slice of axis 0').first().click();
  await expect(selected(page, 'Source').first()).toHaveText('128');
});

test('a narrow window keeps every panel and the caption inside it @both', async ({ page, notebook }) => {
  await page.setViewportSize({ width: 390, height: 900 });
  await notebook.open('img[img[..., 0] > 250] = [1, 2, 3]');
  await expect(page.getByTestId('equation')).toHaveText('Writes 915 of 9,216 elements.');
  const boxes = await Promise.all(
    [...(await page.getByRole('grid').all()), page.getByTestId('equation')].map((part) => part.boundingBox()),
  );
  expect(boxes.map((box) => box!.x + box!.width <= 390)).toEqual([true, true, true, true, true]);
  expect(boxes.at(-1)!.width).toBeGreaterThan(250);
});

test('the caret, the chips and the run stepper choose what is drawn @both', async ({ page, notebook }) => {
  await notebook.open('print(x[0].shape)\nfor i in range(3):\n    row = m[i]');
  const shape = page.getByTestId('result-shape');
  await expect(shape).toHaveText('(5,)');
  await notebook.button('Next run').click();
  await expectCells(selected(page, 'Source'), [5, 6, 7, 8, 9]);
  await notebook.button('x[0]').click();
  await expect(shape).toHaveText('(3, 4)');
  await notebook.edit();
  await expect(shape).toHaveText('(5,)');
  await notebook.press('ControlOrMeta+Home');
  await expect(shape).toHaveText('(3, 4)');
});

test('a write shows before, value and after, and which duplicate won @both', async ({ page, notebook }) => {
  await notebook.open('w = np.array([7, 8, 9])\nv[[1, 1, 3]] = w');
  await expectCells(selected(page, 'Before'), [10, 30]);
  await expectCells(selected(page, 'Value'), [8, 9]);
  await expectCells(selected(page, 'After'), [8, 9]);
  await cell(page, 'After', 8).hover();
  await expect(page.getByTestId('equation')).toContainText('The last, w[1], wins.');
  await expectCells(lit(page, 'Value'), [7, 8]);
});

test('an augmented write is shown in preference to the reads in its value @both', async ({
  page,
  notebook,
}) => {
  await notebook.open('v[[2, 2]] += v[3:5]');
  await expectCells(selected(page, 'After'), [60]);
  await cell(page, 'After', 60).first().hover();
  await expect(page.getByTestId('equation')).toContainText('20 + 40 = 60');
  await expect(page.getByTestId('equation')).toContainText('listed twice but is updated only once');
});

test('empty and 0-d results are drawn as such @both', async ({ page, notebook }) => {
  await notebook.open('m[1, 2]\nm[3:1]');
  await expect(page.getByTestId('result-shape')).toHaveText('(0, 5)');
  await expect(page.getByTestId('equation')).toContainText('3:1 selects nothing on axis 0');
  await expect(grid(page, 'Result').getByRole('gridcell')).toHaveCount(0);
  await notebook.button('m[1, 2]').click();
  await expect(page.getByTestId('result-shape')).toHaveText('()');
  await expectCells(grid(page, 'Result').getByRole('gridcell'), [7]);
});

test('a change of theme repaints the canvas @both', async ({ page, notebook }) => {
  await notebook.open('v[1] = 5');
  await expectCells(selected(page, 'Before'), [10]);
  const light = await fillOf(cell(page, 'Before', 10));
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(() => fillOf(cell(page, 'Before', 10))).not.toBe(light);
});

test('steppers follow the focused cell, and numbers come back on request @both', async ({
  page,
  notebook,
}) => {
  await notebook.open('y = kv[:, 3, 0, 0]');
  await notebook.button('Show numbers').click();
  await expectCells(selected(page, 'Source'), ['384.0']);
  await cell(page, 'Result', '896.0').hover();
  await expectCells(selected(page, 'Source'), ['896.0']);
  await expect(page.getByRole('textbox', { name: 'Slice of axis 0' })).toHaveValue('1');
});

test('a 4096 x 4096 tensor opens at its selection and scrolls by windows @both', async ({
  page,
  notebook,
}) => {
  await notebook.open(`${HUGE}a[2000:, 3000:]`);
  const first = 2000 * 4096 + 3000;
  await expect(selected(page, 'Source').first()).toHaveText(String(first));
  await cell(page, 'Source', first).hover();
  await page.mouse.wheel(1e6, 1e6);
  await expect(cell(page, 'Source', 4096 * 4096 - 1)).toBeVisible();
  expect(await page.getByRole('gridcell').count()).toBeLessThan(1000);

  await cell(page, 'Result', first).hover();
  await notebook.button('Go to the linked cell').click();
  await expectCells(lit(page, 'Source'), [first]);
});

test('a few elements among millions are found by stepping, or from the result @both', async ({
  page,
  notebook,
}) => {
  await notebook.open(`${HUGE}a[[4000, 5, 77], [3, 4000, 2000]]`);
  await expectCells(selected(page, 'Source'), [5 * 4096 + 4000]);
  await notebook.button('Next selected element').click();
  await expectCells(selected(page, 'Source'), [77 * 4096 + 2000]);
  await expectCells(lit(page, 'Result'), [77 * 4096 + 2000]);
  await cell(page, 'Result', 4000 * 4096 + 3).click();
  await expectCells(selected(page, 'Source'), [4000 * 4096 + 3]);
});

test('before and after scroll together @both', async ({ page, notebook }) => {
  await notebook.open(`${HUGE}a[[0, -1], [0, -1]] = -7`);
  await cell(page, 'After', -7).hover();
  await page.mouse.wheel(1e6, 1e6);
  await expectCells(selected(page, 'Before'), [4096 * 4096 - 1]);
  await expectCells(selected(page, 'After'), [-7]);
});

test('a vector taller than any element scrolls a row at a time, and to its end @both', async ({
  page,
  notebook,
}) => {
  await notebook.open('a = np.arange(2 ** 24, dtype=np.int32)\na[9_000_000]');
  await cell(page, 'Source', 9_000_000).hover();
  const top = async (): Promise<number> => (await cell(page, 'Source', 9_000_020).boundingBox())!.y;
  const before = await top();
  await page.mouse.wheel(0, 40);
  await expect.poll(top).toBe(before - 40);
  await cell(page, 'Source', 9_000_020).click();
  await notebook.press('End');
  await expect(cell(page, 'Source', 2 ** 24 - 1)).toBeVisible();
});
