import { describe, expect, test } from 'vitest';
import { arena } from '../tensor/arena';
import { run } from './program';

const block = 'x = np.arange(24).reshape(2, 3, 4)\n';

describe('an error points at the term that caused it, and gives the numbers', () => {
  test.each([
    ['x[0, 5, :]', 'IndexError', '5', /5 .* axis 1.* length 3.* -3 to 2/],
    ['x[:, [0, 7], 0]', 'IndexError', '[0, 7]', /7, at \[1\].* axis 1.* length 3/],
    ['x[0, 0, 0, 1]', 'IndexError', '1', /needs 4 axes.*\(2, 3, 4\) has only 3/],
    ['x[[0, 1], :, [0, 1, 2]]', 'IndexError', '[0, 1, 2]', /\(3,\).*\(2,\)/],
    ['x[0, [True, False]]', 'IndexError', '[True, False]', /2 entries.* axis 1.* length 3/],
    ['x[0, 3 / 2]', 'IndexError', '3 / 2', /1\.5 is not an integer/],
    ['x[..., 0, ...]', 'IndexError', '...', /only one/],
    ['x[0, ::0]', 'ValueError', '::0', /step cannot be 0/],
    ['x[0, :1.5]', 'TypeError', ':1.5', /stop .* 1\.5/],
    ['x[0, [[0], [1, 2]]]', 'ValueError', '[[0], [1, 2]]', /ragged.*\(1,\).*\(2,\)/],
    ['x[0] = [1, 2]', 'ValueError', '[1, 2]', /\(2,\).*\(3, 4\)/],
    ['x[[0], 0] = x[0, :, 0]', 'ValueError', 'x[0, :, 0]', /\(3,\).*\(1, 4\)/],
    ['x.astype(np.int8)[0] = 300', 'OverflowError', '300', /300 .* int8.* -128 to 127/],
    ['np.broadcast_to(x, x.shape)[0] = 1', 'ValueError', 'np.broadcast_to(x, x.shape)', /read-only/],
  ])('%s', async (line, type, term, message) => {
    const { error } = await run(block + line);
    expect(error).toMatchObject({ type, message: expect.stringMatching(message), span: { line: 2 } });
    expect((block + line).slice(error.span.start, error.span.end)).toBe(term);
  });
});

test.each([
  ['np.einsum', 'numpy.einsum'],
  ['x.cumsum()', 'cumsum'],
  ['x.sum(initial=1)', 'initial'],
  ['x @ x', '@'],
  ['np.array(["a"])', 'strings'],
  ['x.astype(object)', 'object'],
  ['try:\n  np.einsum\nexcept Exception:\n  pass', 'numpy.einsum'],
])('%s is Unsupported, by name', async (line, name) => {
  const { error } = await run(block + line);
  expect(error).toMatchObject({ type: 'Unsupported', message: expect.stringContaining(name) });
});

test.each(['np.arrange', 'x.constructor', 'x.__proto__', 'x.tensor', 'x.dtype.dtype', 'x[0, 0, 0].element'])(
  '%s is an AttributeError, as in NumPy',
  async (line) => expect((await run(block + line)).error.type).toBe('AttributeError'),
);

test('each run is a fresh program without the samples', async () => {
  await run('a = 1');
  expect((await run('print(a)')).error.type).toBe('NameError');
  expect((await run('print(x)')).error.type).toBe('NameError');
});

test('output before an error is kept, and is streamed', async () => {
  const heard = [];
  const result = await run('print(1)\nprint(2)\n[][0]', { onOutput: (text) => heard.push(text) });
  expect(result).toMatchObject({
    stdout: '1\n2\n',
    error: { type: 'IndexError', span: { line: 3, column: 1 } },
  });
  expect(heard).toEqual(['1\n', '2\n']);
});

test('an unknown dialect is Unsupported, and an unknown backend is refused', async () => {
  expect((await run('1', { dialect: 'fortran' })).error.type).toBe('Unsupported');
  await expect(run('1', { backend: 'cuda' })).rejects.toThrow('auto, webgpu, cpu');
});

test('a tensor that is too large is refused before any memory is taken', async () => {
  const size = arena.memory.buffer.byteLength;
  const { error } = await run('np.ones((10**6, 10**6))');
  expect(error).toMatchObject({ type: 'MemoryError', message: expect.stringContaining('7.28 TiB') });
  expect(arena.memory.buffer.byteLength).toBe(size);
});

test('storage is freed while a program runs, and all of it at the end', async () => {
  const { stdout } = await run(`
kept = [np.arange(5)]
def scaled(n):
    held = np.full(1_000_000, n)
    return lambda: held[-1]
for i in range(300):
    last = scaled(i)
print(kept[0], last(), sum(np.full(1_000_000, n)[0] for n in range(100)))`);
  expect(stdout).toBe('[0 1 2 3 4] 299 4950\n');
  expect(arena.memory.buffer.byteLength).toBeLessThan(200e6);
  expect(arena.bytesInUse).toBe(0);
});

test('programs that run at once keep apart', async () => {
  const program = (n) => `a = np.full(200_000, ${n})\nfor i in range(200): a = a + 1\nprint(a[-1])`;
  const results = await Promise.all([1, 2, 3].map((n) => run(program(n))));
  expect(results.map(({ stdout }) => stdout)).toEqual(['201\n', '202\n', '203\n']);
});

test.each([
  'np.zeros(2 * 10**8, "i1").tolist()',
  'np.zeros((10**9, 0)).tolist()',
  'np.array_split(np.arange(3), 10**9)',
  'np.unstack(np.zeros((10**9, 0)))',
  'np.array([[0] * 10**5] * 10**5)',
])('%s is refused before it exhausts the JavaScript heap', async (source) => {
  expect((await run(source)).error.type).toBe('MemoryError');
});

test('garbage is freed inside native loops, and before a large allocation', async () => {
  const { stdout } = await run(`
print(sum([np.ones((1000, 1000))] * 100)[0, 0])
for i in range(4): a = np.empty(150 * 2**20, 'i1')
print((a == 0).sum())`);
  expect(stdout).toBe(`100.0\n${150 * 2 ** 20}\n`);
  expect(arena.memory.buffer.byteLength).toBeLessThan(3.5 * 150 * 2 ** 20);
});
