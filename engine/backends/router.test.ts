import { afterEach, expect, test, vi } from 'vitest';
import { installNodeWebGpu } from '../../e2e/node-webgpu';
import { complete } from '../python/task';
import { DeviceLost } from '../tensor/block';
import { dtypes } from '../tensor/dtype';
import { elementsOf, freeAll, heap, vector, vectorOf } from './fixtures';
import { MIN_DEVICE_WORK, Router } from './router';

await installNodeWebGpu();
const realGpu = navigator.gpu;
const { int8, int32, float32 } = dtypes;

/** A `navigator.gpu` that no router has met, over real devices with the smallest limits. */
function installAdapter({ software = false } = {}) {
  const devices = [];
  const requestAdapter = vi.fn(async () => {
    const adapter = await realGpu.requestAdapter();
    return {
      info: { description: 'Test GPU', isFallbackAdapter: software },
      limits: {},
      requestDevice: async () => (devices[devices.length] = await adapter.requestDevice()),
    };
  });
  vi.stubGlobal('navigator', { gpu: { requestAdapter } });
  return { devices, requestAdapter };
}

const map = (op, tensor) => ({ kind: 'map', op, inputs: [tensor, tensor], out: tensor });
const ones = (length) => vector(int8, length, (bytes) => bytes.fill(1));
const bounds = (index) => ({ kind: 'bounds', index, length: 9, out: heap.allocate(int32, []) });

afterEach(() => {
  vi.unstubAllGlobals();
  freeAll();
});

test('cpu never asks for an adapter', async () => {
  const { requestAdapter } = installAdapter();
  const router = await Router.open('cpu');
  expect(await complete(router.run(map('add', ones(MIN_DEVICE_WORK))))).toBe('CPU');
  await complete(router.finish());
  expect(router.status).toEqual({ name: 'CPU', detail: 'The CPU was chosen.' });
  expect(requestAdapter).not.toHaveBeenCalled();
});

const failingAdapter = { info: {}, limits: {}, requestDevice: () => Promise.reject(new Error('refused')) };

test.each([
  ['no navigator', undefined, /no WebGPU adapter/],
  ['no WebGPU', {}, /no WebGPU adapter/],
  ['no adapter', { gpu: { requestAdapter: async () => null } }, /no WebGPU adapter/],
  ['no device', { gpu: { requestAdapter: async () => failingAdapter } }, /could not be started/],
])('falls back to the CPU with %s', async (_, navigator, detail) => {
  vi.stubGlobal('navigator', navigator);
  const router = await Router.open('webgpu');
  expect(router.status).toEqual({ name: 'CPU', detail: expect.stringMatching(detail) });
  expect(await complete(router.run(map('add', ones(1))))).toBe('CPU');
});

test('only webgpu uses a software adapter', async () => {
  const { devices } = installAdapter({ software: true });
  expect((await Router.open('auto')).status).toEqual({
    name: 'CPU',
    detail: expect.stringMatching(/software/),
  });
  expect(devices).toEqual([]);
  const router = await Router.open('webgpu');
  expect(router.status).toEqual({ name: 'WebGPU', detail: 'Test GPU' });
  expect(await complete(router.run(map('add', ones(1))))).toBe('WebGPU');
});

test('webgpu leaves to the CPU what the device cannot do exactly or bind', async () => {
  const { devices } = installAdapter();
  const router = await Router.open('webgpu');
  const floats = vectorOf(float32, [0.25]);
  expect(await complete(router.run({ ...map('negative', floats), inputs: [floats] }))).toBe('WebGPU');
  expect(await complete(router.run(map('add', floats)))).toBe('CPU');
  expect(await elementsOf(floats)).toEqual([-0.5]);

  const length = devices[0].limits.maxStorageBufferBindingSize + 1;
  const last = vector(int8, length, (bytes) => bytes.fill(3, -1)).withLayout({
    shape: [],
    strides: [],
    offset: length - 1,
  });
  expect(await complete(router.run(map('add', last)))).toBe('CPU');
  expect(await elementsOf(last)).toEqual([6]);
});

test('checks bounds wherever the index is', async () => {
  installAdapter();
  const router = await Router.open('webgpu');
  const index = vectorOf(int32, [1, 2]);
  expect(await complete(router.run(bounds(index)))).toBe('CPU');
  await complete(router.run(map('add', index)));
  expect(await complete(router.run(bounds(index)))).toBe('WebGPU');
});

test('auto keeps small kernels on the CPU, unless their data is on the device', async () => {
  installAdapter();
  const router = await Router.open('auto');
  const large = ones(MIN_DEVICE_WORK);
  const part = large.withLayout({ shape: [2], strides: [1], offset: 0 });
  const places = [];
  for (const tensor of [ones(MIN_DEVICE_WORK - 1), part, large, part]) {
    places.push(await complete(router.run(map('add', tensor))));
  }
  expect(places).toEqual(['CPU', 'CPU', 'WebGPU', 'WebGPU']);
  expect(await elementsOf(part)).toEqual([8, 8]);
});

test('all routers share one device', async () => {
  const { devices, requestAdapter } = installAdapter();
  await Promise.all(['auto', 'webgpu', 'webgpu'].map((choice) => Router.open(choice)));
  expect([requestAdapter.mock.calls.length, devices.length]).toEqual([1, 1]);
});

test('after a loss, an old router throws and a new one uses the CPU', async () => {
  const { devices } = installAdapter();
  const router = await Router.open('webgpu');
  await complete(router.finish());
  devices[0].destroy();
  await expect(complete(router.finish())).rejects.toThrow(DeviceLost);
  await expect(complete(router.run(map('add', ones(1))))).rejects.toThrow(DeviceLost);
  const fresh = await Router.open('webgpu');
  expect([router.lost, fresh.lost]).toEqual([true, false]);
  for (const { status } of [router, fresh])
    expect(status).toEqual({ name: 'CPU', detail: expect.stringMatching(/lost/) });
  expect(await complete(fresh.run(map('add', ones(1))))).toBe('CPU');
});
