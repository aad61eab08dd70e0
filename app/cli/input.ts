import { readFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';

/** Reads and decodes a file named on the command line. Any failure names the file and the cause. */
export async function readInput<T>(path: string, decode: (bytes: Uint8Array) => T): Promise<T> {
  try {
    return decode(await readFile(path));
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    const cause = errno === undefined ? message : `${getSystemErrorMap().get(errno)?.[1]}.`;
    throw new Error(`cannot open ${path}: ${cause}`, { cause: error });
  }
}
