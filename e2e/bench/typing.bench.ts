import { expect, test } from '../driver';

const KEYSTROKES = 15;
const large = 'big = np.arange(4096 * 4096).reshape(4096, 4096)';

/** Each keystroke replaces the last digit but one bracket, which changes the result's shape. */
const cases: Record<string, string[]> = {
  'a view of 24 elements': ['', 'x[:, :, :1]'],
  'a view of 16M elements': [large, 'big[::2, ::1]'],
  'a gather of 400,000 from 16M': [large, 'big[np.arange(100) * 37, ::1]'],
  'a view of 16M elements made in the same cell': ['', `${large}\nbig[::2, ::1]`],
};

/** Runs in the page. Resolves to the time from the next key to the frame that shows a new shape. */
function timeNextKey(): Promise<number> {
  const shape = (): string | undefined => document.querySelector('[data-testid="result-shape"]')?.textContent;
  const before = shape();
  return new Promise((resolve) => {
    const watch = ({ timeStamp }: Event): void => {
      const frame = (): unknown =>
        shape() === before ? requestAnimationFrame(frame) : resolve(performance.now() - timeStamp);
      requestAnimationFrame(frame);
    };
    addEventListener('keydown', watch, { once: true, capture: true });
  });
}

test('from a key to the picture', async ({ notebook, page }) => {
  const table: Record<string, Record<string, number>> = {};
  for (const [name, [setUp, code]] of Object.entries(cases)) {
    await page.goto('about:blank');
    await page.goto(`/#code=&backend=${process.env.BACKEND ?? 'cpu'}`);
    const cells = [setUp, code].map((source) => ({ cell_type: 'code', source }));
    await notebook.openFile('typing.ipynb', JSON.stringify({ nbformat: 4, cells }));
    await expect(page.getByTestId('result-shape')).toBeVisible();
    await notebook.edit(1);
    await notebook.press('ArrowLeft');
    const times = [];
    for (let key = 0; key < KEYSTROKES; key++) {
      await notebook.press('Shift+ArrowLeft');
      await page.waitForTimeout(150);
      const timer = await page.evaluateHandle(`({ time: (${timeNextKey.toString()})() })`);
      await notebook.type(key % 2 === 0 ? '2' : '3');
      times.push(await timer.evaluate((pending) => (pending as { time: Promise<number> }).time));
    }
    times.sort((a, b) => a - b);
    table[name] = { median: Math.round(times[times.length >> 1]), worst: Math.round(times.at(-1)!) };
  }
  console.log(`Milliseconds over ${KEYSTROKES} keystrokes`);
  console.table(table);
});
