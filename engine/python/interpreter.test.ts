import { expect, test } from 'vitest';
import { compile } from './compile';
import { Interpreter } from './interpreter';

// What CPython can judge is in the recordings. These are the parts that are Stridewise's own.

function start() {
  const printed = [];
  const interpreter = new Interpreter({
    print: (text) => printed.push(text),
    importModule: () => undefined,
    predefined: () => undefined,
    safePoint() {},
    *finishWork() {},
  });
  const run = async (source, signal?) => interpreter.execute(compile(source, 'cell'), signal);
  return { interpreter, printed, run };
}

async function failure(source) {
  const { type, message, span } = await start()
    .run(source)
    .then(
      () => ({}),
      (error) => error,
    );
  return { type, message, at: source.slice(span?.start, span?.end) };
}

test('a cell gives its closing expression, unless a semicolon hides it', async () => {
  const { run } = start();
  expect([await run('a = 2\na + 1'), await run('a;'), await run('a = 3'), await run('# nothing')]).toEqual([
    3,
    null,
    null,
    null,
  ]);
});

test.each([
  ['"😀é"; missing', 'missing'],
  ['a = 1\r\nf"é{a + missing}"', 'missing'],
  ['print((1 +\n  2) // 0)', '(1 +\n  2) // 0'],
  ['print(x[0, (1, 2)\nprint(3)', '['],
  ['a = ")" # ]\nb = (1,', '('],
  ['a = 1 +', '+'],
  ['é = 1\né[0,\u00a01]', '\u00a0'],
  ['a = [1, −2]', '−'],
  ['try:\n  [][0]\nfinally:\n  pass', '[][0]'],
])('the error in %j is underlined at %j', async (source, at) => {
  expect((await failure(source)).at).toBe(at);
});

test('a misspelt name gets a suggestion', async () => {
  expect((await failure('length = 1\nlenght')).message).toContain("Did you mean 'length'?");
});

test.each([
  ['class A: pass', 'classes'],
  ['with open("f"): pass', 'with'],
  ['{1, 2}', 'sets'],
  ['b"a"', 'bytes'],
  ['eval("1")', 'eval'],
  ['from math import *', 'import *'],
  ['import pandas\npandas.DataFrame', 'pandas'],
  ['try: import pandas\nexcept ImportError: pass', 'pandas'],
  ['%timeit -o 1', '%timeit -o'],
  ['%matplotlib inline', '%matplotlib'],
  ['(lambda: 0).__globals__', '__globals__'],
  ['().__class__.__base__', '__base__'],
  ['try:\n  {1}\nfinally:\n  1 / 0', 'sets'],
])('%j is Unsupported, by name', async (source, name) => {
  expect(await failure(source)).toMatchObject({
    type: 'Unsupported',
    message: expect.stringContaining(name),
  });
});

test.each([
  ['[0] * 10**11', 'MemoryError'],
  ['("a," * 2**25).split(",")', 'MemoryError'],
  ['9 ** 9 ** 12', 'MemoryError'],
  ['"ab" * 10**10', 'MemoryError'],
  ['f"{1:9999999999}"', 'MemoryError'],
  ['a = []\nfor _ in range(10**5): a = [a]\nprint(a)', 'RecursionError'],
  [`${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'SyntaxError'],
])('a limit ends program %# with a Python error', async (source, type) => {
  expect((await failure(source)).type).toBe(type);
});

test.each([
  'while True: pass',
  'while True:\n  try: sum(range(10**15))\n  except BaseException: pass',
  'def f(n): return n and f(n - 1) + f(n - 1)\nf(100)',
  'any(n < 0 for n in range(10**15))',
])('%j can be stopped, and the interpreter goes on', async (source) => {
  const { run } = start();
  await expect(run(source, AbortSignal.timeout(30))).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(await run('1 + 1')).toBe(2);
});

test('undo restores variables, containers, closures, iterators and generators', async () => {
  const { interpreter, printed, run } = start();
  await run(`
items, table, numbers = [1], {'a': 1}, iter([1, 2, 3])
squares = (n * n for n in range(1, 9))
def counter():
    count = 0
    def step():
        nonlocal count
        count += 1
        return count
    return step
step = counter()`);
  const change =
    'items.append(2); table["a"] += 1; print(items, table, next(numbers), next(squares), step()); del step';
  for (let round = 0; round < 2; round++) {
    const section = interpreter.journal.open();
    await run(`${change}; added = 1`);
    interpreter.journal.undo(section);
  }
  expect(printed).toEqual(Array(2).fill("[1, 2] {'a': 2} 1 1 1\n"));
  expect(interpreter.globals.get('added')).toBeUndefined();
});

test('%timeit runs its line as often as it says, and is only text inside a string', async () => {
  const { printed, run } = start();
  const source =
    'calls = []\nnote = """\n%timeit a\n"""\n%timeit -n 3 -r 2 calls.append(1)\nprint(len(calls), note)';
  await run(source);
  expect(printed[0]).toMatch(/^[\d.]+ .?s ± .* per loop \(mean ± std\. dev\. of 2 runs, 3 loops each\)\n$/);
  expect(printed[1]).toBe('6 \n%timeit a\n\n');
});
