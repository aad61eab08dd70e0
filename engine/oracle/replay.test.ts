import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { installNodeWebGpu } from '../../e2e/node-webgpu';
import { run } from '../index';

const folder = new URL('recordings/', import.meta.url);
const families = new Map();
for (const file of readdirSync(folder)) {
  for (const line of readFileSync(new URL(file, folder), 'utf8').trim().split('\n')) {
    const recording = JSON.parse(line);
    const name = `${recording.dialect}/${recording.family}`;
    families.set(name, [...(families.get(name) ?? []), recording]);
  }
}

beforeAll(() => installNodeWebGpu());

describe.each([
  ['cpu', 'CPU'],
  ['webgpu', 'WebGPU'],
])('on %s, programs do what the real library did', (backend, badge) => {
  test.each([...families])('%s', async (_, recordings) => {
    const disagreements = [];
    for (const { id, code, dialect, stdout, raises } of recordings) {
      const result = await run(code, { dialect, backend });
      expect(result.backend, id).toBe(badge);
      const endsAlike = result.error ? raises.includes(result.error.type) : raises.length === 0;
      if (result.stdout === stdout && endsAlike) continue;
      const error = result.error && `${result.error.type}: ${result.error.message}`;
      disagreements.push({ id, code, real: { stdout, raises }, ours: { stdout: result.stdout, error } });
    }
    expect(disagreements.slice(0, 3), `${disagreements.length} of ${recordings.length} disagree`).toEqual([]);
  });
});
