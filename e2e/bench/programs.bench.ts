import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Library from '../../engine/index';
import { expect, test } from '../driver';
import { timedProgram, workloads } from './workloads';

const ROUNDS = 3;
const python = process.env.PYTHON ?? 'python3';
const output = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { encoding: 'utf8' });

test('programs, beside CPython with NumPy', async ({ page }, info) => {
  const { run } = (await import(pathToFileURL(resolve('dist/node/index.js')).href)) as typeof Library;
  const file = info.outputPath('program.py');
  const backend = process.env.BACKEND ?? 'cpu';
  console.log(
    output(
      python,
      '-c',
      'import sys, numpy; print("Python", sys.version.split()[0], "NumPy", numpy.__version__)',
    ),
  );

  async function inPage(program: string): Promise<string> {
    await page.goto('about:blank');
    await page.goto(`/#code=${encodeURIComponent(program)}&backend=${backend}`);
    return page.getByTestId('stdout').innerText({ timeout: 120_000 });
  }

  const table: Record<string, Record<string, number>> = {};
  for (const workload of workloads) {
    const program = timedProgram(workload);
    writeFileSync(file, program);
    const best: Record<string, number> = (table[workload.name] = {});
    // A shared machine has slow spells, so the contenders take turns.
    for (let round = 0; round < ROUNDS; round++) {
      const outputs = {
        NumPy: output(python, file),
        library: (await run(program)).stdout,
        command: output(process.execPath, 'dist/node/cli.js', 'run', file),
        page: await inPage(program),
      };
      for (const [name, text] of Object.entries(outputs)) {
        const [checksum, ms] = text.trim().split(' ');
        expect(checksum, `${workload.name} through the ${name}`).toBe(outputs.NumPy.split(' ')[0]);
        best[name] = Math.min(best[name] ?? Infinity, Number(Number(ms).toPrecision(3)));
      }
    }
  }
  console.log(`Milliseconds, best of ${ROUNDS} rounds of 9`);
  console.table(table);
});
