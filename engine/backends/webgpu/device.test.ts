import { afterEach, describe, expect, test, vi } from 'vitest';
import { installNodeWebGpu } from '../../../e2e/node-webgpu';
import { complete } from '../../python/task';
import { DeviceLost } from '../../tensor/block';
import { dtypes } from '../../tensor/dtype';
import { Moment } from '../../tensor/moment';
import { upTo } from '../../tensor/shape';
import { PAGE_BYTES } from '../../tensor/storage';
import { bytesOf, elementsOf, freeAll, heap, vector, vectorOf } from '../fixtures';
import { GpuDevice } from './device';
import { WebGpuBackend } from './webgpu-backend';

await installNodeWebGpu();

const { uint8, int32 } = dtypes;

/** Without `requiredLimits`, a device has the smallest limits that WebGPU allows. */
async function requestDevice() {
  return (await navigator.gpu.requestAdapter()).requestDevice();
}

async function open() {
  const gpu = await requestDevice();
  const backend = new WebGpuBackend(gpu);
  return { gpu, backend, run: (kernel) => complete(backend.run(kernel)) };
}

const invert = (input, out = input) => ({ kind: 'map', op: 'invert', inputs: [input], out });
const view = (tensor, length, stride, offset = 0) =>
  tensor.withLayout({ shape: [length], strides: [stride], offset });

afterEach(() => {
  vi.restoreAllMocks();
  freeAll();
});

describe('batching', async () => {
  const { gpu, backend, run } = await open();

  test('keeps data on the device and submits a chain of kernels at once', async () => {
    const tensor = vectorOf(int32, [1, 2, 3]);
    const submit = vi.spyOn(Object.getPrototypeOf(gpu.queue), 'submit');
    for (let i = 0; i < 5; i++) expect(backend.run(invert(tensor)).next().done).toBe(true);
    expect(tensor.storage.block.isOnHost).toBe(false);
    expect(await elementsOf(tensor)).toEqual([-2, -3, -4]);
    expect(submit).toHaveBeenCalledTimes(1);
  });

  test('gives each of many queued kernels its own parameters, and outlives freed inputs', async () => {
    const out = heap.allocate(uint8, [301]);
    for (let i = 0; i < 301; i++) {
      const input = vectorOf(uint8, [i]);
      backend.run(invert(input, view(out, 1, 1, i))).next();
      input.storage.free();
    }
    expect(await elementsOf(out)).toEqual(upTo(301).map((i) => ~i & 255));
  });

  test('compiles nothing for a new shape, stride or integer dtype', async () => {
    await run(invert(vectorOf(int32, [1])));
    const compile = vi.spyOn(GPUDevice.prototype, 'createShaderModule');
    const tensor = vectorOf(dtypes.int16, upTo(6)).withLayout({ shape: [3, 2], strides: [1, 3], offset: 0 });
    await run(invert(tensor));
    expect(await elementsOf(tensor)).toEqual([-1, -4, -2, -5, -3, -6]);
    expect(compile).not.toHaveBeenCalled();
  });

  test('orders a write after the copies already encoded, at odd lengths', async () => {
    const device = new GpuDevice(await requestDevice());
    const [source, copy] = [device.allocate(7), device.allocate(7)];
    source.write(Uint8Array.of(1, 2, 3, 4, 5, 6, 7));
    copy.copyFrom(source, 0, 0, 7);
    source.write(new Uint8Array(7).fill(9));
    const seen = [];
    for (const buffer of [copy, source]) await buffer.read((bytes) => seen.push([...bytes.subarray(0, 7)]));
    expect(seen).toEqual([upTo(7).map((i) => i + 1), upTo(7).map(() => 9)]);
  });

  test('keeps and restores earlier versions of bytes that only the device holds', async () => {
    const length = 2 * PAGE_BYTES + 3;
    const tensor = vector(uint8, length, (bytes) => bytes.forEach((_, i) => (bytes[i] = i % 251)));
    const { storage } = tensor;
    await run(invert(tensor));
    const [saved, moment] = [storage.save(), new Moment([tensor])];
    for (const part of [view(tensor, 5, 1, length - 5), view(tensor, 9, 1)]) {
      storage.preserve(...part.byteExtent());
      await run(invert(part));
    }
    expect(moment.blocks().map((block) => block.isOnHost)).toEqual([false, false, false]);
    for (const block of moment.blocks()) await complete(block.toHost());
    const inverted = (i) => 255 - (i % 251);
    expect([tensor.at([length - 1]), moment.read(tensor, [length - 1])]).toEqual([
      (length - 1) % 251,
      inverted(length - 1),
    ]);

    await run(invert(view(tensor, 9, 1)));
    saved.restore();
    expect(storage.block.isOnHost).toBe(false);
    expect((await bytesOf(tensor)).findIndex((byte, i) => byte !== inverted(i))).toBe(-1);
  });
});

describe('buffer limits', async () => {
  const { gpu, backend, run } = await open();
  const limit = gpu.limits.maxStorageBufferBindingSize;

  function scatterInto(target, index, value) {
    const lookups = [{ index, length: target.size, stride: 1 }];
    return { kind: 'scatter', to: { base: view(target, index.size, 0), lookups }, value, combine: 'set' };
  }

  test('reaches both ends of a buffer of exactly the limit', async () => {
    const target = heap.allocate(uint8, [limit]);
    const scatter = scatterInto(
      target,
      vectorOf(int32, [-1, 0, limit - 2, limit - 1]),
      vectorOf(uint8, [1, 2, 3, 4]),
    );
    const gather = { kind: 'gather', from: scatter.to, out: heap.allocate(uint8, [4]) };
    for (const kernel of [scatter, gather]) {
      expect(backend.accepts(kernel)).toBe(true);
      await run(kernel);
    }
    expect(await elementsOf(gather.out)).toEqual([4, 2, 3, 4]);
  });

  test('declines a buffer one byte past the limit', () => {
    const [large, small] = [view(heap.allocate(uint8, [limit + 1]), 1, 1), vectorOf(uint8, [1])];
    expect([invert(large, small), invert(small, large)].map((kernel) => backend.accepts(kernel))).toEqual([
      false,
      false,
    ]);
  });

  test('declines a scatter whose table of claims would pass the limit', () => {
    const accepts = (count) =>
      backend.accepts(
        scatterInto(
          heap.allocate(uint8, [limit]),
          view(vectorOf(int32, [0]), count, 0),
          view(vectorOf(uint8, [0]), count, 0),
        ),
      );
    expect([accepts(limit / 8), accepts(limit / 8 + 1)]).toEqual([true, false]);
  });

  test('declines a broadcast of more elements than a shader can count', () => {
    const mask = view(vectorOf(dtypes.bool, [0]), 2 ** 31, 0);
    expect(backend.accepts({ kind: 'count', mask, out: heap.allocate(int32, []) })).toBe(false);
  });

  test("asks for the adapter's own limits", async () => {
    const adapter = await navigator.gpu.requestAdapter();
    const requested = vi.spyOn(GPUAdapter.prototype, 'requestDevice');
    await WebGpuBackend.open(adapter);
    const { limits } = await requested.mock.results[0].value;
    expect(limits.maxStorageBufferBindingSize).toBe(adapter.limits.maxStorageBufferBindingSize);
    expect(limits.maxBufferSize).toBe(adapter.limits.maxBufferSize);
  });
});

describe('failure', () => {
  test('a destroyed device fails every later read and finish', async () => {
    const { gpu, backend, run } = await open();
    const tensor = vectorOf(int32, [1]);
    await run(invert(tensor));
    gpu.destroy();
    await expect(elementsOf(tensor)).rejects.toThrow(DeviceLost);
    await run(invert(vectorOf(int32, [2])));
    await expect(backend.finish()).rejects.toThrow(DeviceLost);
    expect(backend.lost).toBe(true);
  });

  test('a read in flight fails when the device goes', async () => {
    const { gpu, run } = await open();
    const tensor = vectorOf(int32, [1]);
    await run(invert(tensor));
    const reading = elementsOf(tensor);
    gpu.destroy();
    await expect(reading).rejects.toThrow(DeviceLost);
  });

  test('a command that the device rejected fails all the reads after it, rather than leaving stale bytes', async () => {
    const { gpu, backend, run } = await open();
    const [first, second] = [vectorOf(int32, [1]), vectorOf(int32, [2])];
    await run(invert(second));
    await run(invert(view(heap.allocate(uint8, [gpu.limits.maxStorageBufferBindingSize + 4]), 1, 1)));
    await run(invert(first));
    const outcomes = await Promise.allSettled([elementsOf(first), elementsOf(second)]);
    expect(outcomes.map(({ reason }) => reason instanceof DeviceLost)).toEqual([true, true]);
    expect(backend.lost).toBe(true);
  });

  test('running out of memory counts as a loss', async () => {
    const { backend, run } = await open();
    const tensor = vectorOf(int32, [1]);
    await run(invert(tensor));
    vi.spyOn(GPUDevice.prototype, 'popErrorScope').mockResolvedValueOnce({ message: 'out of memory' });
    await expect(elementsOf(tensor)).rejects.toThrow(/out of memory/);
    expect(backend.lost).toBe(true);
  });
});
