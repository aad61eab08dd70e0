#!/usr/bin/env node
import { parseArgs } from 'node:util';

const HELP = `Stridewise: type a tensor index, see the elements it touches.

Usage:
  stridewise [FILE...] [--port N] [--no-open]
      Serve the playground on this machine, with these .ipynb and .py files opened.
  stridewise run FILE.py [--dialect D]
      Run a program in the terminal.

Options:
  --port N      Listen on this port; 0 takes any free one.
  --no-open     Print the address without opening a browser.
  --dialect D   The library whose rules apply (default: numpy).
  -h, --help    Show this text.
`;

const OPTIONS = {
  port: { type: 'string' },
  'no-open': { type: 'boolean' },
  dialect: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(`--port takes a number from 0 to 65535, not "${text}".`);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) return void process.stdout.write(HELP);

  if (positionals[0] === 'run') {
    if (positionals.length !== 2) throw new Error('run takes one file: stridewise run FILE.py');
    if (values.port !== undefined || values['no-open']) throw new Error('run takes only --dialect.');
    const { runProgram } = await import('./run');
    process.exitCode = await runProgram(positionals[1], values.dialect);
    return;
  }

  if (values.dialect !== undefined) throw new Error('--dialect goes with "stridewise run".');
  const { serve } = await import('./serve');
  const url = await serve(positionals, values.port === undefined ? undefined : parsePort(values.port));
  console.log(`Stridewise is running at ${url}\nPress Ctrl-C to stop.`);
  if (values['no-open']) return;
  const { default: open } = await import('open');
  await open(url).catch(() => console.error('No browser could be opened. Visit the address above.'));
}

// The reader has gone, as in `stridewise run a.py | head`.
process.stdout.on('error', () => process.exit(1));

main().catch((error: Error) => {
  console.error(`stridewise: ${error.message}`);
  process.exitCode = 2;
});
