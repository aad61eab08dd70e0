import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ravel, sizeOf, upTo } from '../../engine/tensor/shape';
import { arrange, jointOf } from './arrange';
import { centreOf, outerSize, scrolls } from './layout';
import { hitTest, place } from './scene';
import { afterKey, boxOf, homeViewport, isInView, viewportShowing } from './viewport';

function candidate(shape, role = 'source', dtype = 'int64') {
  return { panel: { role, name: 'x', shape, dtype, axes: [] }, textLength: 2 };
}

function layoutOf(shape, width = 900, zoom = 'whole') {
  return arrange([candidate(shape)], width, zoom)[0].layout;
}

function sceneOf(layout, viewport = homeViewport(layout)) {
  return place(layout, viewport, 'x');
}

function labelsOf(scene) {
  return scene.blocks.map(({ label }) => label.map(({ text }) => text).join(''));
}

const shapes = fc
  .array(fc.constantFrom(1, 1, 2, 2, 3, 5, 17, 300), { maxLength: 8 })
  .filter((s) => sizeOf(s) < 2 ** 50);
const widths = fc.integer({ min: 240, max: 1400 });

describe('any shape at any width', () => {
  test('any cell can be brought into view, where it is placed once and found by the pointer', () => {
    fc.assert(
      fc.property(shapes, widths, fc.nat(), (shape, width, pick) => {
        const layout = layoutOf(shape, width);
        const position = pick % sizeOf(shape);
        const viewport = viewportShowing(layout, homeViewport(layout), position, 'start');
        const scene = sceneOf(layout, viewport);
        const box = boxOf(layout, viewport, position);
        expect(outerSize(layout).width).toBeLessThanOrEqual(width);
        expect(isInView(layout, viewport, position)).toBe(true);
        expect(scene.cells.filter((cell) => cell.position === position)).toEqual([{ ...box, position }]);
        expect(hitTest(layout, scene, centreOf(box))).toEqual({ position });
      }),
      { seed: 2, numRuns: 200 },
    );
  });

  test('a panel that does not scroll shows its whole slice, in row-major order', () => {
    fc.assert(
      fc.property(shapes, widths, (shape, width) => {
        const layout = layoutOf(shape, width);
        fc.pre(!scrolls(layout));
        const positions = sceneOf(layout).cells.map((cell) => cell.position);
        expect(positions).toEqual(upTo(sizeOf(shape.slice(layout.steppers))));
      }),
      { seed: 3, numRuns: 100 },
    );
  });
});

test('axes alternate between across and down, from the last', () => {
  const shape = [2, 2, 2, 2, 2, 2];
  const layout = layoutOf(shape);
  const directions = upTo(6).map((axis) => {
    const { x, y } = boxOf(
      layout,
      { x: 0, y: 0 },
      ravel(
        upTo(6).map((other) => Number(other === axis)),
        shape,
      ),
    );
    return [x > layout.origin.x, y > layout.origin.y];
  });
  expect(directions).toEqual(upTo(6).map((axis) => [axis % 2 === 1, axis % 2 === 0]));
  expect(sceneOf(layout).frames).toHaveLength(4);
});

test('blocks are labelled, and the pointer finds the axis of a label or a ruler', () => {
  const layout = layoutOf([2, 3, 4]);
  const scene = sceneOf(layout);
  expect(labelsOf(scene)).toEqual(['x[0]', 'x[1]']);
  expect(hitTest(layout, scene, centreOf(scene.blocks[1].label[0]))).toEqual({ axis: 0 });
  const axes = scene.ticks.map((tick) => hitTest(layout, scene, centreOf(tick)).axis);
  expect(axes.toSorted()).toEqual([1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]);
});

test('a 0-d tensor has no ruler, and an axis of length 1 keeps its own', () => {
  expect([[], [1], [1, 1]].map((shape) => sceneOf(layoutOf(shape)).ticks.length)).toEqual([0, 1, 2]);
  expect(labelsOf(sceneOf(layoutOf([])))).toEqual(['()']);
});

test('an empty tensor has a frame and the rulers of its other axes, but no cells', () => {
  const scene = sceneOf(layoutOf([0, 4]));
  expect([scene.cells.length, scene.blocks.length]).toEqual([0, 1]);
  expect(scene.ticks.map(({ axis, index }) => [axis, index])).toEqual(upTo(4).map((index) => [1, index]));
});

test('a long vector wraps at round numbers, and all rows but the last say that it goes on', () => {
  const { blocks, cells } = sceneOf(layoutOf([45]));
  const firstOf = ({ x, y }) => cells.find((cell) => cell.x === x && cell.y === y).position;
  expect(blocks.map((block) => [firstOf(block), block.continues])).toEqual([
    [0, true],
    [20, true],
    [40, false],
  ]);
});

test('mid-size tensors shrink to fit unless numbers are asked for, and huge ones scroll', () => {
  expect(layoutOf([48, 64, 3])).toMatchObject({ steppers: 0, fontSize: 0, overflow: { x: 0, y: 0 } });
  expect(layoutOf([48, 64, 3], 900, 'numbers').fontSize).toBeGreaterThan(0);
  expect(layoutOf(upTo(8).fill(2)).steppers).toBe(2);
  const huge = layoutOf([8, 4096, 4096]);
  expect([huge.steppers, scrolls(huge)]).toEqual([1, true]);
  expect(sceneOf(huge).cells.length).toBeLessThan(1000);
});

test('panels with numbers share one cell size, and keep their numbers when the page is narrow', () => {
  for (const width of [900, 340]) {
    const layouts = arrange(
      [candidate([2, 3, 4]), candidate([2], 'index'), candidate([14, 3], 'result')],
      width,
      'whole',
    ).map(({ layout }) => layout);
    expect(new Set(layouts.map(({ pitch }) => pitch)).size).toBe(1);
    expect(layouts[0].fontSize).toBeGreaterThan(0);
  }
});

test('an image too large for numbers is drawn upright, a plane for each channel', () => {
  const layout = layoutOf([48, 64, 3]);
  const [first, below, beside] = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ].map((at) => boxOf(layout, { x: 0, y: 0 }, ravel(at, [48, 64, 3])));
  expect([below.y - first.y, beside.x - first.x]).toEqual([layout.pitch, layout.pitch]);
  expect(labelsOf(sceneOf(layout))).toEqual(['x[:, :, 0]', 'x[:, :, 1]', 'x[:, :, 2]']);
  expect(afterKey(layout, 0, 'PageDown')).toBe(1);
});

test("a write's before, mask and after are laid out alike, in rows that fit", () => {
  fc.assert(
    fc.property(shapes, shapes, widths, (shape, valueShape, width) => {
      const candidates = [
        candidate(shape, 'before'),
        candidate(shape, 'index', 'bool'),
        candidate(valueShape, 'value'),
        candidate(shape, 'after'),
      ];
      const placements = arrange(candidates, width, 'whole');
      expect([placements[1].layout, placements[3].layout]).toEqual([
        placements[0].layout,
        placements[0].layout,
      ]);
      let used = 0;
      placements.forEach(({ layout, startsRow }, i) => {
        used = startsRow ? 0 : used + jointOf(candidates[i - 1].panel.role, candidates[i].panel.role).width;
        used += outerSize(layout).width;
        expect(used).toBeLessThanOrEqual(width);
      });
    }),
    { seed: 4, numRuns: 200 },
  );
});

test('keys move to the cell that is next on screen, and stop at the ends', () => {
  const block = layoutOf([2, 3, 4]);
  const keys = ['ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp', 'PageDown', 'PageUp', 'End', 'a'];
  expect(keys.map((key) => afterKey(block, 3, key))).toEqual([12, 2, 7, 3, 15, 3, 23, undefined]);
  const wrapped = layoutOf([45]);
  expect([afterKey(wrapped, 19, 'ArrowRight'), afterKey(wrapped, 30, 'ArrowDown')]).toEqual([20, 44]);
  expect(keys.map((key) => afterKey(layoutOf([]), 0, key) ?? 0)).toEqual(keys.map(() => 0));
});
