import { test as base, expect, type Locator, type Page } from '@playwright/test';

export { expect };

/** Runs in the page. */
function sourcesOf(cells: Element[]): string[] {
  return cells.map((cell) => {
    const lines = [...cell.querySelectorAll<HTMLElement>('.view-line')].sort(
      (a, b) => a.offsetTop - b.offsetTop,
    );
    if (lines.length === 0)
      return cell.querySelector('textarea')?.value ?? cell.querySelector('.prose')!.textContent;
    return lines
      .map((line) =>
        [...line.querySelectorAll('span > span:not(.code-hint, .code-gap)')]
          .map((part) => part.textContent)
          .join(''),
      )
      .join('\n')
      .replaceAll('\u00a0', ' ');
  });
}

/** Works the notebook as a user does. Cells count from 0, text cells included. */
export class NotebookDriver {
  constructor(
    readonly page: Page,
    /** Whether the browser has a WebGPU adapter. Links then ask for it. */
    readonly hasAdapter = false,
  ) {}

  get cells(): Locator {
    return this.page.getByTestId('cell');
  }

  cell(position = 0): Locator {
    return this.cells.nth(position);
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Opens a one-cell notebook by its link. */
  async open(code: string): Promise<void> {
    await this.page.goto(`/#code=${encodeURIComponent(code)}${this.hasAdapter ? '&backend=webgpu' : ''}`);
  }

  /** Opens a notebook of these code cells from a file. */
  async openCells(...sources: string[]): Promise<void> {
    await this.open('');
    const cells = sources.map((source) => ({ cell_type: 'code', source }));
    await this.openFile('cells.ipynb', JSON.stringify({ nbformat: 4, cells }));
    await expect(this.page.getByLabel('Notebook name')).toHaveValue('cells');
  }

  async openFile(name: string, text: string): Promise<void> {
    const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(text) };
    await this.page.getByTestId('open-file').setInputFiles(file);
  }

  /** Waits for Monaco, and puts the caret at the end of the cell. */
  async edit(position = 0): Promise<void> {
    await this.cell(position).scrollIntoViewIfNeeded();
    await this.cell(position)
      .locator('.view-lines')
      .click({ position: { x: 2, y: 20 } });
    await this.press('ControlOrMeta+End');
  }

  /** Replaces a cell's code in one edit. */
  async replace(code: string, position = 0): Promise<void> {
    await this.edit(position);
    await this.press('ControlOrMeta+a');
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.activeElement!.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, code);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Expects the cells' text as it is on the screen, without the hints. */
  async expectSources(...sources: string[]): Promise<void> {
    await expect.poll(() => this.cells.evaluateAll(sourcesOf)).toEqual(sources);
  }

  async saved(): Promise<void> {
    const state = this.page.getByTestId('save-state');
    await expect(state).toHaveText('Saved in this browser');
    await expect(state).toHaveAttribute('aria-busy', 'false');
  }
}

/** Every test fails on an uncaught error in the page. Tag it `@both` to run it with an adapter too, or `@adapter` only so. */
export const test = base.extend<{ notebook: NotebookDriver }>({
  notebook: async ({ page }, use, { project }) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(new NotebookDriver(page, project.name === 'webgpu'));
    expect(errors).toEqual([]);
  },
});
