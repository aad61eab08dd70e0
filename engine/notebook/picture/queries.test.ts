import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { installNodeWebGpu } from '../../../e2e/node-webgpu';
import { sizeOf, upTo } from '../../tensor/shape';
import { NotebookSession } from '../session';

/** Runs one cell and offers its last operation as the page sees it. */
function notebook(backend) {
  let report, status;
  const session = new NotebookSession((event) => {
    if (event.kind === 'cell') report = event.report;
    if (event.kind === 'settled') status = event.backend;
  });
  return async (source) => {
    await session.update({ cells: [{ id: 'cell', source }], dialect: 'numpy', backend });
    expect(status.name.toLowerCase()).toBe(backend);
    if (report.error) return { error: report.error };
    const [view] = report.subscripts.at(-1).runs;
    const { pictures } = session;
    const visible = view.panels.map(({ shape }) => upTo(Math.min(sizeOf(shape), 5000)));
    const indexOf = (role) => view.panels.findIndex((panel) => panel.role === role);
    return {
      view,
      indexOf,
      summary: () => pictures.summary(view.id),
      link: (panel, position) => pictures.link(view.id, { panel, position }, visible),
      selection: (term) => pictures.selection(view.id, term, visible),
      async window(role) {
        const panel = indexOf(role);
        const request = { panel, positions: visible[panel], withTexts: true, stretches: [] };
        const [{ texts, counts, origins }] = await pictures.windows(view.id, [request]);
        return { values: texts.map(Number), counts: [...counts], origins: [...origins] };
      },
    };
  };
}

function textOf(phrases) {
  return phrases.map(({ text }) => text).join('');
}

function literal(elements, shape, dtype) {
  return `np.array([${elements}], dtype=${dtype}).reshape((${shape.map((length) => `${length},`).join('')}))`;
}

function arrayOf(element, shape, dtype) {
  const length = sizeOf(shape);
  return fc.array(element, { minLength: length, maxLength: length }).map((all) => literal(all, shape, dtype));
}

/** The terms for the axes of `shape`, which may stop short. Some do not broadcast together. */
function terms(shape) {
  if (shape.length === 0) return fc.constantFrom([], [], ['None'], ['...'], ['True']);
  const entry = fc.integer({ min: -shape[0], max: shape[0] - 1 });
  const bound = fc.constantFrom('', '', '', '1', '-1', '2');
  const mask = (rank) => arrayOf(fc.constantFrom(1, 0, 1), shape.slice(0, rank), 'bool');
  const followed = (term, rank) =>
    fc.tuple(term, terms(shape.slice(rank))).map(([first, rest]) => [first, ...rest]);
  const oneAxis = fc.oneof(
    entry.map(String),
    fc.tuple(bound, bound, fc.constantFrom('', '-1', '2', '-2')).map((parts) => parts.join(':')),
    fc.constant(':'),
    fc.constantFrom([], [1], [3], [3], [2, 1], [2, 3]).chain((own) => arrayOf(entry, own, 'int')),
    mask(1),
  );
  return fc.oneof(
    { weight: 8, arbitrary: followed(oneAxis, 1) },
    { weight: 1, arbitrary: followed(oneAxis, 1).map((rest) => ['None', ...rest]) },
    { weight: 1, arbitrary: followed(mask(2), 2) },
    { weight: 1, arbitrary: fc.constant([]) },
  );
}

/** Each element of `x` is its own row-major position, whatever its strides. */
const programs = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 4 }).chain((shape) =>
  fc.record({
    setup: fc
      .constantFrom('', '.T.copy().T', '[::-1].copy()[::-1]')
      .map((restride) => `x = np.arange(${sizeOf(shape)}).reshape(${shape})${restride}\n`),
    index: terms(shape).map((all) => `${all.join(', ') || '...'},`),
  }),
);

function rejectsOnlyMismatchedArrays({ error }) {
  if (error) expect(error.message).toMatch(/broadcast/);
  fc.pre(!error);
}

describe.each([
  ['cpu', 200],
  ['webgpu', 30],
])('on %s', (backend, numRuns) => {
  const run = notebook(backend);
  beforeAll(() => backend === 'webgpu' && installNodeWebGpu());

  test('a read traces to the elements that it copied, and every link agrees with brute force', async () => {
    const property = fc.asyncProperty(programs, async ({ setup, index }) => {
      const picture = await run(`${setup}y = x[${index}]\nx += 1000`);
      rejectsOnlyMismatchedArrays(picture);
      const { panels } = picture.view;
      const [source, result] = [await picture.window('source'), await picture.window('result')];
      const selected = [...new Set(result.values)].sort((a, b) => a - b);
      expect(source.values).toEqual(upTo(source.values.length));
      expect(source.counts).toEqual(source.values.map((at) => result.values.filter((v) => v === at).length));
      expect(result.origins).toEqual(result.values.map((value) => source.origins[value]));
      expect(selected.toSorted((a, b) => source.origins[a] - source.origins[b] || b - a)).toEqual(selected);
      expect((await picture.summary()).distinct).toBe(selected.length);

      const paths = [];
      for (const position of result.values.keys())
        paths.push((await picture.link(panels.length - 1, position)).paths[0]);
      expect(paths.map(([from]) => from.position)).toEqual(result.values);
      for (const [panel, { shape }] of panels.slice(0, -1).entries()) {
        for (const position of upTo(sizeOf(shape))) {
          const { partners } = await picture.link(panel, position);
          const expected = upTo(paths.length).filter((route) => paths[route][panel].position === position);
          expect(partners.at(-1).toSorted((a, b) => a - b)).toEqual(expected);
        }
      }
    });
    await fc.assert(property, { seed: 4, numRuns });
  });

  test('a write shows the old values, and the new ones are those of the routes that win', async () => {
    const property = fc.asyncProperty(
      programs,
      fc.constantFrom('=', '+='),
      async ({ setup, index }, operator) => {
        const value = `shape = x[${index}].shape\nv = 1000 * (1 + np.arange(x[${index}].size)).reshape(shape)\n`;
        const picture = await run(`${setup}${value}x[${index}] ${operator} v\nx -= 1\nv -= 1`);
        rejectsOnlyMismatchedArrays(picture);
        const [before, values, after] = await Promise.all(['before', 'value', 'after'].map(picture.window));
        const [expected, winners] = [[...before.values], new Map()];
        for (const [position, written] of values.values.entries()) {
          const [[target]] = (await picture.link(picture.indexOf('value'), position)).paths;
          expected[target.position] = written + (operator === '+=' ? target.position : 0);
          winners.set(target.position, position);
        }
        expect(before.values).toEqual(upTo(before.values.length));
        expect(after.values).toEqual(expected);
        expect(after.counts.map(Boolean)).toEqual(before.values.map((at) => winners.has(at)));
        expect(values.counts.map(Boolean)).toEqual(
          values.values.map((_, at) => [...winners.values()].includes(at)),
        );
      },
    );
    await fc.assert(property, { seed: 5, numRuns });
  });
});

describe('what the picture says', () => {
  const run = notebook('cpu');
  const setup = 'x = np.arange(24).reshape(2, 3, 4)\nv = np.arange(10, 15)\n';

  test.each([
    ['y = x[0, :, [0, 2]]', 'result', 4, 'y[1, 1] = x[0, 1, [0, 2][1]] = x[0, 1, 2] = 6', ''],
    ['x[0, :, [0, 2]]', 'source', 1, 'x[0, 0, 1] = 1', 'Not selected.'],
    ['y = v[[1, 1]]', 'source', 1, 'y[0] = v[[1, 1][0]] = v[1] = 11', 'Read twice: y[0], y[1]'],
    ['y = (v + 1)[v > 12]', 'index', 4, 'y[1] = (v + 1)[4] = 15', ''],
    [
      'i = ([0, 1], [2, 0])\ny = x[..., 0][i]',
      'result',
      1,
      'y[1] = x[..., 0][index0[1], index1[1]] = x[..., 0][1, 0] = 12',
      '',
    ],
    ['v -= 12\nv[:1] **= v[4]', 'after', 0, 'v[0] = (-2) ** v[4] = (-2) ** 2 = 4', ''],
    ['v[0] += 1.5', 'after', 0, 'v[0] = 10 + 1.5, stored as 11', ''],
    ['u = v.astype(np.uint8)\nu[:1] -= 11', 'after', 0, 'u[0] = 10 - 11, stored as 255', ''],
    ['x[0, 0] = x[0, 1:2]', 'after', 3, 'x[0, 0, 3] = x[0, 1:2][0, 3] = 7, was 3', ''],
    ['v[::2] = v[:3]', 'after', 4, 'v[4] = value[2] = 11, was 14', ''],
    ['v[0] = 2.7', 'after', 0, 'v[0] = 2.7, stored as 2, was 10', ''],
    [
      'w = np.array([7, 8])\nv[[1, 1]] = w',
      'after',
      1,
      'v[1] = v[[1, 1][1]] = w[1] = 8, was 11',
      'This element is listed twice. The last, w[1], wins.',
    ],
    [
      'v[[1, 1]] += 100',
      'before',
      1,
      'v[1] = v[[1, 1][1]] = 11 + 100 = 111',
      'This element is listed twice but is updated only once.',
    ],
  ])('%s, at %s %i', async (code, role, position, equation, remark) => {
    const picture = await run(setup + code);
    const link = await picture.link(picture.indexOf(role), position);
    expect([textOf(link.equation), textOf(link.remark)]).toEqual([equation, remark]);
  });

  test.each([
    ['x[0, :, [0, 2]]', 'Selects 6 of 24 elements.'],
    [
      'v[::2] = v[:3]',
      'Writes 3 of 5 elements. The value overlaps the target, and some of it is read after being overwritten.',
    ],
    ['v[:3] = v[::2]', 'Writes 3 of 5 elements.'],
    ['x[::-1]', 'Selects all 24 elements.'],
    ['v[[1, 1]] = [7, 8]', 'Writes 1 of 5 elements. Where the index repeats one, the last write wins.'],
    [
      'v[[1, 1]] += 1',
      'Updates 1 of 5 elements. Where the index repeats one, += still changes it only once.',
    ],
    ['v[[1, 1, 2]]', 'Selects 2 of 5 elements. With repeats, the result has 3.'],
    ['x[:, 2:1]', 'The result is empty: 2:1 selects nothing on axis 1, which has length 3.'],
    ['x[[0], [False] * 3] = 1', 'Nothing is written: [False] * 3 has no True entry.'],
    ['np.zeros((2, 0))[1]', 'The result is empty: np.zeros((2, 0)) has length 0 on axis 1.'],
  ])('%s is summed up', async (code, sentence) => {
    expect(textOf((await (await run(setup + code)).summary()).sentence)).toBe(sentence);
  });

  test.each([
    ['x[-1]', 0, '-1 picks position 1 on axis 0 and drops that axis.'],
    ['x[np.array(-1)]', 0, 'np.array(-1) picks position 1 on axis 0 and drops that axis.'],
    ['x[:, ::2]', 0, ': keeps both positions on axis 0.'],
    ['x[:, ::2]', 1, '::2 keeps 2 of 3 positions on axis 1.'],
    ['x[:, 2:1]', 1, '2:1 keeps 0 of 3 positions on axis 1.'],
    ['x[..., 0]', 0, '... keeps all of axes 0 and 1.'],
    ['x[0, None]', 1, 'None adds an axis of length 1.'],
    ['x[x > 20]', 0, 'x > 20 picks 3 of 24 positions on axes 0, 1 and 2.'],
  ])('in %s, term %i is explained', async (code, term, sentence) => {
    expect(textOf((await (await run(setup + code)).selection(term)).sentence)).toBe(sentence);
  });

  test('a broadcast value that is overwritten wherever it goes is shown as unused', async () => {
    const picture = await run('a = np.zeros((3, 999))\na[[0, 0, 2]] = [[1], [2], [3]]');
    expect((await picture.window('value')).counts).toEqual([0, 1, 1]);
  });

  test('result axes keep the hue of their source axis, and new ones take another', async () => {
    const { view } = await run(`${setup}x[0, None, :, [0, 2]]`);
    expect(view.terms.map(({ hue }) => hue)).toEqual([0, 4, 1, 2]);
    expect(view.panels.map(({ axes }) => axes.map(({ hue }) => hue))).toEqual([[0, 1, 2], [3], [3, 4, 1]]);
  });

  test('a term lights what it selects even when another empties the result', async () => {
    const picture = await run(`${setup}x[1, 0:0, [3]]`);
    expect((await picture.selection(2)).cells[0]).toEqual([3, 7, 11, 15, 19, 23]);
    expect((await picture.selection(1)).cells[0]).toEqual([]);
  });

  test('an index cell with very many routes is linked to all that are in view', async () => {
    const picture = await run('x = np.zeros((2000, 2))\nx[:, [1, 0]]');
    const { count, paths, partners } = await picture.link(1, 0);
    expect([count, paths.length]).toEqual([2000, 8]);
    expect(partners[0]).toEqual(upTo(2000).map((row) => 2 * row + 1));
  });

  test('there is no answer about an operation that an edit has replaced', async () => {
    const old = await run(`${setup}x[0]`);
    await run(`${setup}x[1]`);
    expect(await old.summary()).toBeUndefined();
  });
});
