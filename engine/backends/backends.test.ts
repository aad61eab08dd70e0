import { afterEach, describe, expect, test } from 'vitest';
import { installNodeWebGpu } from '../../e2e/node-webgpu';
import { complete } from '../python/task';
import { arena } from '../tensor/arena';
import { castElement } from '../tensor/cast';
import { dtypes, isInteger } from '../tensor/dtype';
import { readElement, writeElement } from '../tensor/element';
import { elementFunction, resultDType } from '../tensor/element-ops';
import { denseLayout } from '../tensor/layout';
import { forEachCoordinate, upTo } from '../tensor/shape';
import { cpuBackend } from './cpu/cpu-backend';
import {
  bytesOf,
  elementsOf,
  forSeeds,
  freeAll,
  heap,
  positionsOf,
  Random,
  vector,
  vectorOf,
} from './fixtures';
import { WebGpuBackend } from './webgpu/webgpu-backend';

await installNodeWebGpu();
const gpuBackend = await WebGpuBackend.open(await navigator.gpu.requestAdapter());

// This puts every tensor past 2^31, where a bit operation on an address would go wrong. Its pages stay untouched.
arena.allocate(2 ** 31);

const { bool, int8, uint8, int16, int32, int64, float32, complex128 } = dtypes;
const ALL = Object.values(dtypes);
const ONE_PER_WIDTH = [uint8, dtypes.float16, float32, dtypes.float64, complex128];
const UNARY = ['negative', 'absolute', 'invert', 'sqrt', 'floor', 'ceil', 'isNan', 'isInfinite'];
const BINARY = `add subtract multiply divide floorDivide remainder power minimum maximum and or xor shiftLeft
  shiftRight equal notEqual less lessEqual greater greaterEqual`.split(/\s+/);

const positions = (tensor) => positionsOf({ base: tensor, lookups: [] });
const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** The bytes of `target`'s storage after moving elements one at a time. */
async function afterMoving(target, to, source, from) {
  const { width } = target.dtype;
  const [bytes, sourceBytes] = [await bytesOf(target), await bytesOf(source)];
  to.forEach((position, i) =>
    bytes.set(sourceBytes.subarray(from[i] * width, (from[i] + 1) * width), position * width),
  );
  return hex(bytes);
}

/** Zeros, limits, shift distances and the edge of what a double holds, mixed with random bits. */
function trickyElements(random, dtype) {
  const integers = [
    0,
    1,
    2,
    3,
    7,
    8,
    31,
    32,
    33,
    63,
    64,
    127,
    128,
    2 ** 15,
    2 ** 31,
    2 ** 32,
    2 ** 53,
    2 ** 63,
  ];
  const values = integers.flatMap((value) => [value, -value, value - 1]);
  const elements = isInteger(dtype)
    ? values.map((value) => castElement(BigInt.asIntN(64, BigInt(value)), int64, dtype))
    : [...values, 0.5, 1e-40, 1e-7, Infinity, -Infinity, NaN].map((value) =>
        castElement(value, dtypes.float64, dtype),
      );
  const small = () => castElement(random.below(200) - 100, int32, dtype);
  return random.pick([undefined, small, () => random.pick(elements), () => random.pick(elements)]);
}

afterEach(freeAll);

describe.each([cpuBackend, gpuBackend])('$name', (backend) => {
  function run(kernel) {
    expect(backend.accepts(kernel)).toBe(true);
    return complete(backend.run(kernel));
  }

  async function measure(kernel) {
    const out = vectorOf(int32, [77]).withLayout(denseLayout([]));
    await run({ ...kernel, out });
    return (await elementsOf(out))[0];
  }

  async function compact(mask) {
    const out = heap.allocate(int32, [mask.rank, await measure({ kind: 'count', mask })]);
    await run({ kind: 'compact', mask, out });
    return out;
  }

  test('gathers bit for bit through any layout and any number of lookups', () =>
    forSeeds(250, async (random) => {
      const [dtype, shape] = [random.pick(ONE_PER_WIDTH), random.shape()];
      const from = random.addresses(dtype, shape);
      const out = random.tensor(dtype, random.layout(shape, false));
      const expected = await afterMoving(out, positions(out), from.base, positionsOf(from));
      await run({ kind: 'gather', from, out });
      expect(hex(await bytesOf(out))).toBe(expected);
    }));

  test('scatters so that the last duplicate wins and no neighbour changes', () =>
    forSeeds(250, async (random) => {
      const [dtype, shape] = [random.pick(ONE_PER_WIDTH), random.shape()];
      const [to, value] = [random.addresses(dtype, shape), random.input(dtype, shape)];
      const expected = await afterMoving(to.base, positionsOf(to), value, positions(value));
      await run({ kind: 'scatter', to, value, combine: 'set' });
      expect(hex(await bytesOf(to.base))).toBe(expected);
    }));

  test('adds every duplicate of a scatter, wrapping at each width', () =>
    forSeeds(100, async (random) => {
      const [dtype, shape] = [random.pick(ALL.filter(isInteger)), random.shape()];
      const [to, value] = [random.addresses(dtype, shape), random.input(dtype, shape)];
      const [before, addends] = [await bytesOf(to.base), await elementsOf(value)];
      const expected = vector(dtype, before.length / dtype.width, (bytes) => bytes.set(before));
      positionsOf(to).forEach((position, i) => {
        const address = expected.storage.block.address() + position * dtype.width;
        const sum = BigInt(readElement(dtype, address)) + BigInt(addends[i]);
        writeElement(dtype, address, dtype.width === 8 ? sum : Number(sum));
      });
      await run({ kind: 'scatter', to, value, combine: 'add' });
      expect(hex(await bytesOf(to.base))).toBe(hex(await bytesOf(expected)));
    }));

  test('counts and compacts a mask in row-major order', () =>
    forSeeds(100, async (random) => {
      const percent = random.pick([0, 3, 50, 100]);
      const mask = random.input(bool, random.shape(), () =>
        random.below(100) < percent ? 1 + random.below(255) : 0,
      );
      const found = [];
      forEachCoordinate(mask.shape, (coordinate) => mask.at(coordinate) && found.push([...coordinate]));
      const out = await compact(mask);
      expect(out.shape).toEqual([mask.rank, found.length]);
      expect(await elementsOf(out)).toEqual(upTo(mask.rank).flatMap((axis) => found.map((at) => at[axis])));
    }));

  test('finds a single index that is out of bounds', () =>
    forSeeds(100, async (random) => {
      const [dtype, length] = [random.pick([int32, int64]), random.pick([1, 5, 2 ** 31 - 1])];
      const index = random.input(dtype, random.shape(), () => random.pick([-length, -1, 0, length - 1]));
      expect(await measure({ kind: 'bounds', index, length })).toBe(0);
      if (index.size === 0) return;
      const wide = dtype === int64 ? [2 ** 32, -(2 ** 32), 2 ** 32 - 1, -(2n ** 63n), 2n ** 62n] : [];
      const address = index.storage.block.addressForWrite() + random.pick(positions(index)) * dtype.width;
      writeElement(dtype, address, random.pick([length, -length - 1, ...wide]));
      expect(await measure({ kind: 'bounds', index, length })).toBe(1);
    }));

  async function checkMap(random, op, dtype, to, compute) {
    const shape = random.pick([[400], random.shape().map((length) => Math.min(length, 5))]);
    const inPlace = to === dtype && random.below(3) === 0;
    const out = random.tensor(to, random.layout(shape, false), trickyElements(random, to));
    const operand = () => random.input(dtype, shape, trickyElements(random, dtype));
    const inputs = [inPlace ? out : operand(), ...(BINARY.includes(op) ? [operand()] : [])];
    const kernel = { kind: 'map', op, inputs, out };
    if (!backend.accepts(kernel)) return expect(isInteger(dtype) && BINARY.includes(op)).toBe(false);
    const [a, b = a] = await Promise.all(inputs.map(elementsOf));
    const whole = out.withLayout(denseLayout([out.storage.block.byteLength / to.width]));
    const expected = await elementsOf(whole);
    positions(out).forEach((position, i) => (expected[position] = compute(a[i], b[i])));
    await run(kernel);
    expect(await elementsOf(whole), `${op} from ${dtype.name} to ${to.name}`).toEqual(expected);
  }

  test.each([...UNARY, ...BINARY])('maps %s as scalars compute it, in place too', (op) =>
    forSeeds(4, async (random) => {
      for (const dtype of ALL) {
        const compute = elementFunction(op, dtype);
        if (compute) await checkMap(random, op, dtype, resultDType(op, dtype), compute);
      }
    }),
  );

  test('casts as scalars do', () =>
    forSeeds(2, async (random) => {
      for (const from of ALL) {
        for (const to of ALL)
          await checkMap(random, 'cast', from, to, (value) => castElement(value, from, to));
      }
    }));

  test('chooses between two tensors bit for bit', () =>
    forSeeds(50, async (random) => {
      const [dtype, shape] = [random.pick(ONE_PER_WIDTH), random.shape()];
      const [condition, ifTrue] = [random.input(bool, shape), random.input(dtype, shape)];
      const out = random.tensor(dtype, random.layout(shape, false));
      const truths = await elementsOf(condition);
      const [to, from] = [out, ifTrue].map((tensor) => positions(tensor).filter((_, i) => truths[i]));
      const expected = await afterMoving(out, to, ifTrue, from);
      await run({ kind: 'map', op: 'where', inputs: [condition, ifTrue, out], out });
      expect(hex(await bytesOf(out))).toBe(expected);
    }));

  test("changes only a NaN's sign bit", async () => {
    const input = vector(float32, 2, (bytes) => bytes.set([1, 0, 0x80, 0x7f, 2, 0, 0xc0, 0xff]));
    for (const [op, expected] of [
      ['negative', '010080ff0200c07f'],
      ['absolute', '0100807f0200c07f'],
    ]) {
      const out = heap.allocate(float32, [2]);
      await run({ kind: 'map', op, inputs: [input], out });
      expect(hex(await bytesOf(out))).toBe(expected);
    }
  });

  test('reads one storage as both source and index', async () => {
    const index = vectorOf(int32, [2, 0, -1, 1]);
    const out = heap.allocate(int32, [4]);
    const base = index.withLayout({ shape: [4], strides: [0], offset: 0 });
    await run({ kind: 'gather', from: { base, lookups: [{ index, length: 4, stride: 1 }] }, out });
    expect(await elementsOf(out)).toEqual([-1, 2, 1, 0]);
  });

  test('works at rank 64', async () => {
    const random = new Random(64);
    const shape = upTo(64).map((axis) => (axis % 6 === 3 ? 2 : 1));
    const { strides } = denseLayout(shape, upTo(64).reverse());
    const source = random.tensor(bool, { shape, strides, offset: 0 });
    const out = heap.allocate(bool, shape);
    await run({ kind: 'gather', from: { base: source, lookups: [] }, out });
    const truths = await elementsOf(source);
    expect(await elementsOf(out)).toEqual(truths);
    const coordinates = await elementsOf(await compact(source));
    const [count, rowMajor] = [coordinates.length / 64, denseLayout(shape).strides];
    const flat = upTo(count).map((i) =>
      rowMajor.reduce((sum, step, axis) => sum + step * coordinates[axis * count + i], 0),
    );
    expect(flat).toEqual(upTo(truths.length).filter((position) => truths[position]));
  });

  describe('past 65,535 workgroups', () => {
    const length = 2 ** 24 + 259;
    const words = async (tensor) => new Int32Array((await bytesOf(tensor)).buffer);
    function counting() {
      const tensor = heap.allocate(int32, [length]);
      const first = tensor.storage.block.addressForWrite() / 4;
      const { i32 } = arena.views;
      for (let i = 0; i < length; i++) i32[first + i] = i;
      return tensor;
    }

    test('copies in reverse', async () => {
      const out = heap.allocate(int32, [length]);
      const base = counting().withLayout({ shape: [length], strides: [-1], offset: length - 1 });
      await run({ kind: 'gather', from: { base, lookups: [] }, out });
      expect((await words(out)).findIndex((word, i) => word !== length - 1 - i)).toBe(-1);
    });

    test('lets the last of millions of duplicates win', async () => {
      const target = vectorOf(int32, [-1, -1, -1, -1, -1, -1]);
      const shape = [length / 5, 5];
      const base = target.withLayout({ shape, strides: [0, 1], offset: 0 });
      await run({
        kind: 'scatter',
        to: { base, lookups: [] },
        value: counting().withLayout(denseLayout(shape)),
        combine: 'set',
      });
      expect(await elementsOf(target)).toEqual([...upTo(5).map((i) => length - 5 + i), -1]);
    });

    test('compacts through every level of the scan', async () => {
      const mask = vector(bool, length, (bytes) => {
        for (let i = 0; i < length; i++) bytes[i] = +(i % 7 === 0);
      });
      const found = await words(await compact(mask));
      expect(found.length).toBe(Math.ceil(length / 7));
      expect(found.findIndex((position, i) => position !== 7 * i)).toBe(-1);
    });
  });
});

test('both backends leave the same bytes after a chain of kernels on odd-sized tensors', () =>
  forSeeds(30, async (seeds) => {
    const seed = seeds.below(2 ** 32);
    const outcomes = [];
    for (const pickBackend of [
      () => cpuBackend,
      () => gpuBackend,
      () => seeds.pick([cpuBackend, gpuBackend]),
    ]) {
      const random = new Random(seed);
      const [dtype, shape] = [random.pick([int8, int16, int64]), random.shape()];
      const to = random.addresses(dtype, shape);
      const [value, other] = [heap.allocate(dtype, shape), random.input(dtype, shape)];
      for (let step = 0; step < 4; step++) {
        const op = random.pick(['multiply', 'remainder', 'xor', 'subtract']);
        for (const kernel of [
          { kind: 'gather', from: to, out: value },
          { kind: 'map', op, inputs: [value, other], out: value },
          { kind: 'scatter', to, value, combine: random.pick(['set', 'add']) },
        ]) {
          await complete(pickBackend().run(kernel));
        }
      }
      outcomes.push(hex(await bytesOf(to.base)));
    }
    expect(outcomes).toEqual([outcomes[0], outcomes[0], outcomes[0]]);
  }));
