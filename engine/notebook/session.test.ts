import fc from 'fast-check';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { installNodeWebGpu } from '../../e2e/node-webgpu';
import { arena } from '../tensor/arena';
import { MAX_OUTPUT } from './cell-run';
import { samples } from './samples';
import { NotebookSession } from './session';

beforeAll(installNodeWebGpu);

function open(backend = 'cpu', budget = undefined) {
  const notebook = { reports: new Map(), started: [], settled: undefined };
  notebook.session = new NotebookSession((event) => {
    if (event.kind === 'cell') notebook.reports.set(event.report.id, event.report);
    else if (event.kind === 'started') notebook.started.push(event.id);
    else notebook.settled = event;
  }, budget);
  notebook.set = async (cells, options) => {
    const inputs = cells.map((cell, i) => (typeof cell === 'string' ? { id: `${i}`, source: cell } : cell));
    await notebook.session.update({ cells: inputs, dialect: 'numpy', backend, ...options });
    return inputs.map(({ id }) => notebook.reports.get(id));
  };
  onTestFinished(() => notebook.session.close());
  return notebook;
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test('editing a cell undoes it first, and runs only it and those below', async () => {
  const notebook = open();
  await notebook.set(['a = np.arange(3)', 'a[0] += 1', 'print(a)']);
  notebook.started.length = 0;
  const reports = await notebook.set(['a = np.arange(3)', 'a[0] += 10', 'print(a)']);
  expect(reports[2].stdout).toBe('[10  1  2]\n');
  expect(notebook.started).toEqual(['1', '2']);
});

test('a failed cell keeps what it did, and later cells still run', async () => {
  const [failed, later] = await open().set(['a = x[0]\nx[9]\nb = 1', 'print(a.shape)\nb']);
  expect(failed.error).toMatchObject({ type: 'IndexError', span: { line: 2, column: 3 } });
  expect(failed.subscripts).toHaveLength(1);
  expect(later).toMatchObject({ stdout: '(3, 4)\n', error: { type: 'NameError' } });
});

test('an error inside a function from another cell is shown at the call', async () => {
  const source = 'print(pick(7))';
  const [, { error }] = await open().set(['def pick(i):\n    return x[i]', source]);
  expect(source.slice(error.span.start, error.span.end)).toBe('pick(7)');
});

test('a runaway cell is cancelled by an edit, and a stopped one counts as empty', async () => {
  const notebook = open();
  const runaway = { id: 'loop', source: 'while True:\n    v[0] += 1' };
  void notebook.set([runaway, 'print(v[0])']);
  await pause(50);
  const [stopped, below] = await notebook.set([{ ...runaway, stopped: true }, 'print(v[0])']);
  expect(stopped.error).toBeUndefined();
  expect(below.stdout).toBe('0\n');
});

test('an edit below a running cell does not restart it', async () => {
  const notebook = open();
  const slow = 'for i in range(2_000_000): pass';
  void notebook.set([slow, 'a = 1']);
  while (notebook.started.length === 0) await pause(1);
  await notebook.set([slow, 'a = 2']);
  expect(notebook.started.filter((id) => id === '0')).toHaveLength(1);
});

test('hints give shapes, and say view or copy for a subscript', async () => {
  const source = 'a = x.T\nb = x[0]\nx[0, :, [0, 2]]\nc = 1 + x[0]\nn = 3\nv[1][None]';
  const [{ hints }] = await open().set([source]);
  expect(hints.map(({ text }) => text)).toEqual([
    '(4, 3, 2)',
    '(3, 4) view',
    '(2, 3) copy',
    '(3, 4)',
    '(1,) copy',
  ]);
  expect(hints[0].offset).toBe('a = x.T'.length);
});

test('samples are listed with their source until a cell rebinds them', async () => {
  const notebook = open();
  await notebook.set(['m = x[0]']);
  const { variables } = notebook.settled;
  expect(variables.map(({ name }) => name)).toEqual(samples.map(({ name }) => name));
  expect(variables.filter(({ sample }) => !sample)).toMatchObject([{ name: 'm', tensor: { shape: [3, 4] } }]);
});

test('every subscript is reported wherever it stands, and a loop keeps its first runs', async () => {
  const [{ subscripts }] = await open().set([
    'print(x[v[0]].shape)\nfor i in range(1000):\n    v[i % 10] += 1',
  ]);
  expect(
    subscripts.map(({ runs, runCount }) => [runs[0].code.text, runs[0].kind, runs.length, runCount]),
  ).toEqual([
    ['v[0]', 'read', 1, 1],
    ['x[v[0]]', 'read', 1, 1],
    ['v[i % 10]', 'write', 32, 1000],
  ]);
});

test('endless output is cut off', async () => {
  const [{ stdout }] = await open().set(['for i in range(200_000): print(i)']);
  expect(stdout.length).toBeLessThan(MAX_OUTPUT + 100);
  expect(stdout).toContain('cut off');
});

test('under an unknown dialect every cell says so, and the notebook recovers', async () => {
  const notebook = open();
  const refused = await notebook.set(['1', '2'], { dialect: 'fortran' });
  expect(refused.map(({ error }) => error.type)).toEqual(['Unsupported', 'Unsupported']);
  expect((await notebook.set(['1', '2'])).map(({ value }) => value)).toEqual(['1', '2']);
});

test('many edits leave memory flat', async () => {
  const notebook = open();
  const edit = (n) =>
    notebook.set(['a = np.zeros((300, 300))', `a[::2] = ${n}\nb = a[[1, 2]] + a[${n % 300}]`]);
  await edit(0);
  const bytes = arena.bytesInUse;
  for (let n = 1; n < 300; n++) await edit(n);
  expect(arena.bytesInUse).toBe(bytes);
});

test('past the memory budget old cells give up their pictures, and focus brings them back', async () => {
  const notebook = open('cpu', 20e6);
  const cells = Array.from({ length: 8 }, (_, i) => `a = np.full(1_000_000, ${i})\nprint(a[5:][0])`);
  const first = await notebook.set(cells, { focus: '7' });
  expect([first[0].released, first[7].released]).toEqual([true, false]);
  expect(arena.bytesInUse).toBeLessThan(20e6);
  const second = await notebook.set(cells, { focus: '0' });
  expect(second[0]).toMatchObject({ released: false, subscripts: { length: 2 } });
  expect(second.map(({ stdout }) => stdout)).toEqual(cells.map((_, i) => `${i}\n`));
});

describe.each(['cpu', 'webgpu'])('on %s', (backend) => {
  const setUp = `
a = np.arange(6000).reshape(3, 2000)
view = a[1, ::-7]
log, table, steps = [], {}, iter(range(1000))
def counter():
    n = 0
    def bump():
        nonlocal n
        n += 1
        return n
    return bump
bump = counter()
squares = (i * i for i in range(1000))`;
  const inspect = `
print(a.sum(), a[:, ::331], view[:3], a.flags.writeable, x[0], log, table)
print(bump(), next(steps), next(squares))`;
  const statement = fc.constantFrom(
    'a[0] += 1',
    'a[a % 5 == 0] = -3',
    'a[[2, 0, 2], 1986] *= 2',
    'view[:] = view[::-1]',
    'a[1, 1999] -= next(steps)',
    'a = a + 1',
    'a = a[::-1].copy()',
    'view = a[2]',
    'a.flags.writeable = not a.flags.writeable',
    'x[0] = x[1]',
    'x[0, 0] += bump()',
    'log.append(a[0, :2])',
    'table[len(table)] = next(squares)',
    'for i in range(3000): a[i % 3, i % 2000] += i',
    'np.add.at(a, (0, [0, 0]), 5)',
    'del view',
    'a[7]',
    'a[0, ',
    'a[:, :2] = [[1, 2], [3, None], [5, 6]]',
  );
  const source = fc.array(statement, { maxLength: 3 }).map((lines) => lines.join('\n'));
  const edit = fc.record({
    kind: fc.constantFrom('type', 'type', 'insert', 'delete', 'move', 'runaway'),
    at: fc.nat(),
    source,
    wait: fc.constantFrom('no', 'briefly', 'fully'),
  });
  const outcome = ({ stdout, value, error, hints, subscripts }) => ({
    stdout,
    value,
    error,
    hints,
    runs: subscripts.map(({ runCount, runs }) => [runCount, runs.map(({ shape }) => shape)]),
  });

  test.each([
    ['with room for all history', undefined],
    ['with history evicted', 250_000],
  ])('any sequence of edits and cancellations ends as a fresh run would, %s', async (_, budget) => {
    const property = fc.asyncProperty(fc.array(edit, { maxLength: 10, size: 'max' }), async (edits) => {
      const notebook = open(backend, budget);
      const cells = [];
      const all = () => [{ id: 'set-up', source: setUp }, ...cells, { id: 'inspect', source: inspect }];
      for (const [number, { kind, at, source, wait }] of edits.entries()) {
        const position = at % (cells.length || 1);
        if (kind === 'runaway') {
          void notebook.set(
            all().toSpliced(position + 1, 0, { id: 'r', source: `while True: a[0, 0] += bump()` }),
          );
          await pause(10);
        } else if (kind === 'insert' || cells.length === 0)
          cells.splice(position, 0, { id: `c${number}`, source });
        else if (kind === 'type') cells[position] = { ...cells[position], source };
        else if (kind === 'delete') cells.splice(position, 1);
        else cells.push(...cells.splice(position, 1));
        const done = notebook.set(all());
        if (wait !== 'no') await (wait === 'fully' ? done : pause(1));
      }
      const edited = await notebook.set(all());
      const fresh = await open('cpu').set(all());
      const kept = (reports) =>
        reports.map((report) => ({ ...outcome(report), ...(budget && { runs: [] }) }));
      expect(kept(edited)).toEqual(kept(fresh));
      expect(fresh.some(({ error }) => error?.type === 'InternalError')).toBe(false);
      expect(notebook.settled.backend.name).toBe(backend === 'cpu' ? 'CPU' : 'WebGPU');
    });
    await fc.assert(property, { seed: 1, numRuns: backend === 'cpu' ? 60 : 12 });
  });
});
