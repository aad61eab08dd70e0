import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { create, globals } from 'webgpu';
import { findChrome } from './chrome';

const SWIFTSHADER = 'vk_swiftshader_icd.json';

/** Chrome ships a software Vulkan driver. A Linux package keeps it in `lib`, away from the launcher. */
function findSwiftShader(): string {
  const chrome = realpathSync(findChrome());
  const folders = [
    dirname(chrome),
    ...['lib', 'lib64'].map((lib) => join(chrome, '../..', lib, basename(chrome))),
  ];
  const driver = folders.map((folder) => join(folder, SWIFTSHADER)).find(existsSync);
  if (!driver) throw new Error(`There is no WebGPU adapter, and no ${SWIFTSHADER} in ${folders.join(', ')}.`);
  return driver;
}

async function openGpu(): Promise<GPU | undefined> {
  const gpu = create([]);
  return (await gpu.requestAdapter()) ? gpu : undefined;
}

/** Gives Node a `navigator.gpu`, on the machine's own adapter or else on SwiftShader. Throws if it has neither. */
export async function installNodeWebGpu(): Promise<void> {
  if (globalThis.navigator?.gpu) return;
  Object.assign(globalThis, globals);
  let gpu = await openGpu();
  if (!gpu) {
    process.env.VK_ICD_FILENAMES = findSwiftShader();
    gpu = await openGpu();
  }
  if (!gpu) throw new Error(`There is no WebGPU adapter, even with ${process.env.VK_ICD_FILENAMES}.`);
  Object.assign((globalThis.navigator ??= {} as Navigator), { gpu });
}
