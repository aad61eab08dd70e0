import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { fileURLToPath } from 'node:url';
import { expect, test } from './driver';

const COMMAND = fileURLToPath(new URL('../dist/node/cli.js', import.meta.url));
const started: ChildProcess[] = [];

function file(name: string, text: string): string {
  const path = test.info().outputPath(name);
  writeFileSync(path, text);
  return path;
}

function stridewise(...args: string[]) {
  return spawnSync(process.execPath, [COMMAND, ...args], { encoding: 'utf8', timeout: 30_000, env: {} });
}

/** Leaves the command running, and resolves to the first thing that it prints. */
async function start(...args: string[]): Promise<string> {
  const child = spawn(process.execPath, [COMMAND, ...args]);
  started.push(child);
  return String(await once(child.stdout, 'data'));
}

async function serve(...args: string[]): Promise<string> {
  return /http:\S+/.exec(await start('--no-open', ...args))![0];
}

test.afterEach(() => started.splice(0).forEach((child) => child.kill()));

test('run prints what the program prints', () => {
  const program = file('good.py', 'import numpy as np\nprint(np.arange(6).reshape(2, 3)[:, ::-1])\n');
  expect(stridewise('run', program)).toMatchObject({
    status: 0,
    stdout: '[[2 1 0]\n [5 4 3]]\n',
    stderr: '',
  });
});

test('run streams the output of a program that has not ended', async () => {
  expect(await start('run', file('endless.py', 'print("early")\nwhile True:\n    pass\n'))).toBe('early\n');
});

test('run reports an error as Python does', () => {
  const program = file('bad.py', 'import numpy as np\nprint(1)\nif True:\n    np.arange(3)[10]\n');
  const { status, stdout, stderr } = stridewise('run', program);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '1\n' });
  expect(stderr.trimEnd().split('\n')).toEqual([
    'Traceback (most recent call last):',
    `  File "${program}", line 4`,
    '    np.arange(3)[10]',
    '                 ^^',
    expect.stringMatching(/^IndexError: .*10.*3/),
  ]);
  expect(stridewise('run', program, '--dialect', 'fortran')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Unsupported: .*fortran/m),
  });
});

test('a mistake on the command line gets one plain line', ({ baseURL }) => {
  const mistakes: [string[], RegExp][] = [
    [['run', 'missing.py'], /missing\.py: no such file/],
    [['run'], /one file/],
    [['--port', 'eighty'], /0 to 65535/],
    [['--port', new URL(baseURL!).port], /in use/],
    [['--colour'], /--colour/],
    [[file('data.npy', '')], /only \.ipynb/],
    [[file('cut.ipynb', '{')], /cut short/],
  ];
  for (const [args, message] of mistakes) {
    const { status, stderr } = stridewise(...args);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/^stridewise: .*\n$/) });
    expect(stderr).toMatch(message);
  }
  expect(stridewise('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('stridewise run FILE.py'),
  });
});

test('named files open in the page, and edits to them survive a reload', async ({ notebook, page }) => {
  const cells = [{ cell_type: 'code', source: 'v[1:]' }];
  const files = [
    file('one.py', 'print("</script> $&")\n'),
    file('two.ipynb', JSON.stringify({ nbformat: 4, cells })),
  ];
  await page.goto(await serve(...files, '--port', '0'));
  await expect(page.getByTestId('stdout')).toHaveText('</script> $&');
  await notebook.button('two').click();
  await notebook.replace('v[2:]');
  await page.reload();
  await expect(page.getByTestId('result-shape')).toHaveText('(8,)');
  await expect(page.getByRole('region', { name: 'Notebooks' }).getByRole('listitem')).toHaveText([
    'one',
    'two',
  ]);
});

test('a second server takes another port', async () => {
  const [first, second] = [await serve(), await serve()];
  expect(first).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(second).not.toBe(first);
});

test('the server answers only to its own name, and only with the site', async ({ baseURL }) => {
  const statusOf = async (path: string, host: string) => {
    const [response] = await once(get(baseURL!, { path, headers: { host } }), 'response');
    return response.resume().statusCode;
  };
  expect(await statusOf('/icon.svg', 'localhost')).toBe(200);
  expect(await statusOf('/', 'localhost.example')).toBe(403);
  expect(await statusOf('/../node/cli.js', 'localhost')).toBe(404);
});
