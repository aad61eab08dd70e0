import { FormatError } from '../../engine/formats/errors';
import { decodeText } from '../../engine/formats/files';
import { run } from '../../engine/index';
import type { ErrorReport } from '../../engine/notebook/reports';
import { readInput } from './input';

function traceback(path: string, source: string, { type, message, span }: ErrorReport): string {
  const line = source.split('\n')[span.line - 1] ?? '';
  const code = line.trim();
  const column = Math.max(0, span.column - 1 - line.indexOf(code));
  const width = Math.max(1, Math.min(span.end - span.start, code.length - column));
  return [
    'Traceback (most recent call last):',
    `  File "${path}", line ${span.line}`,
    ...(code ? [`    ${code}`, `    ${' '.repeat(column)}${'^'.repeat(width)}`] : []),
    message ? `${type}: ${message}` : type,
  ].join('\n');
}

/** Resolves to the exit code. */
export async function runProgram(path: string, dialect: string | undefined): Promise<number> {
  const source = await readInput(path, (bytes) => {
    if (/\.ipynb$/i.test(path))
      throw new FormatError('run takes a .py program. Leave "run" out to open a notebook.');
    return decodeText(bytes).replace(/\r\n?/g, '\n');
  });
  const { error } = await run(source, { dialect, onOutput: (text) => process.stdout.write(text) });
  if (!error) return 0;
  console.error(traceback(path, source, error));
  return 1;
}
