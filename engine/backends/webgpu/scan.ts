// Totals and prefix sums as a tree: each invocation takes one chunk, and the chunks' totals form the next level.
import { withoutRepeats } from '../../tensor/layout';
import { type Shape, sizeOf } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import type { Program } from './frame.wgsl';
import type { Launcher, View } from './launcher';

const CHUNK = 32;

function tally(update: string): Program {
  return {
    begin: 'var total = 0u;',
    visit: `let entry = load0(at.inputs.x); ${update};`,
    end: 'store(parameters.outputOffset + i32(invocation), vec4u(total));',
  };
}

const countNonzero = tally('total += u32(entry.x != 0u)');
const sum = tally('total += entry.x');
const anyNonzero = tally('total |= entry.x');
/** The setting is the axis's length. */
const anyOutside = tally(/* wgsl */ `
    let low = i32(entry.x);
    let isSmall = parameters.widths.x == 4u || i32(entry.y) == (low >> 31u);
    total |= u32(!isSmall || low < -i32(setting(0u)) || low >= i32(setting(0u)))`);

/** Turns a level's totals into the totals that come before them, given the same for the level above. */
const spread: Program = {
  begin: 'var before = word0(invocation);',
  visit: 'before += atomicExchange(&output[element], before);',
};

/** Input 1 is the count before each chunk. Settings: the number of true entries, the rank, then the shape. */
const listCoordinates: Program = {
  begin: 'var column = word1(invocation);',
  visit: /* wgsl */ `
    if (load0(at.inputs.x).x == 0u) { continue; }
    var rest = element;
    for (var axis = setting(1u); axis > 0u; axis--) {
      let length = setting(1u + axis);
      atomicStore(&output[u32(parameters.outputOffset) + (axis - 1u) * setting(0u) + column], rest % length);
      rest /= length;
    }
    column++;`,
};

interface Level {
  readonly view: View;
  readonly shape: Shape;
}

/** The most that one temporary buffer takes for this many elements. */
export function levelBytes(elements: number): number {
  return 4 * Math.ceil(elements / CHUNK);
}

/** The levels above `base`, lowest first, up to one that fits in a chunk. The caller destroys them. */
function climb(launcher: Launcher, base: Level, first: Program, next: Program, settings?: number[]): Level[] {
  const levels: Level[] = [];
  for (let below = base; sizeOf(below.shape) > CHUNK; below = levels[levels.length - 1]) {
    const chunks = Math.ceil(sizeOf(below.shape) / CHUNK);
    const level = { view: launcher.words(chunks), shape: [chunks] };
    tallyChunks(launcher, below === base ? first : next, below, level.view, settings);
    levels.push(level);
  }
  return levels;
}

function tallyChunks(
  launcher: Launcher,
  program: Program,
  { view, shape }: Level,
  to: View,
  settings?: number[],
): void {
  launcher.launch({ program, shape, output: unstrided(to), inputs: [view], settings, inOrderBy: CHUNK });
}

function total(
  launcher: Launcher,
  input: Tensor,
  out: Tensor,
  first: Program,
  next: Program,
  settings?: number[],
): void {
  const base = { view: launcher.reading(input), shape: input.shape };
  const levels = climb(launcher, base, first, next, settings);
  tallyChunks(
    launcher,
    levels.length > 0 ? next : first,
    levels.at(-1) ?? base,
    launcher.writing(out),
    settings,
  );
  for (const { view } of levels) view.buffer.destroy();
}

export function checkBounds(launcher: Launcher, index: Tensor, length: number, out: Tensor): void {
  total(launcher, index.withLayout(withoutRepeats(index.layout)), out, anyOutside, anyNonzero, [length]);
}

export function countTrue(launcher: Launcher, mask: Tensor, out: Tensor): void {
  total(launcher, mask, out, countNonzero, sum);
}

export function compact(launcher: Launcher, mask: Tensor, out: Tensor): void {
  const { shape } = mask;
  const entries = launcher.reading(mask);
  const levels = climb(launcher, { view: entries, shape }, countNonzero, sum);
  let before = launcher.zero;
  for (const level of levels.toReversed()) {
    launcher.launch({
      program: spread,
      shape: level.shape,
      output: level.view,
      inputs: [unstrided(before)],
      inOrderBy: CHUNK,
    });
    before = level.view;
  }
  launcher.launch({
    program: listCoordinates,
    shape,
    output: unstrided(launcher.writing(out)),
    inputs: [entries, unstrided(before)],
    settings: [out.shape[1], shape.length, ...shape],
    inOrderBy: CHUNK,
  });
  for (const { view } of levels) view.buffer.destroy();
}

/** For an operand that the program addresses by itself. */
function unstrided(view: View): View {
  return { ...view, layout: { strides: [], offset: view.layout.offset } };
}
