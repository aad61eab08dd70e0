export interface Workload {
  readonly name: string;
  /** The body of a function that is timed. */
  readonly code: string;
  /** Printed after one run, and compared with NumPy's before any time counts. */
  readonly check: string;
}

/** Sizes that are not powers of two, and scattered indices that need no random generator. */
const SET_UP = `
import time
import numpy as np

rows, cols, picks = 1900, 2100, 1_000_000
x = (np.arange(rows * cols) % 9973).astype(np.float32).reshape(rows, cols)
flat = x.reshape(-1)
def scattered(count, limit):
    return np.arange(count) ** 2 % 1_000_003 * 7919 % limit
i, a, b = scattered(picks, flat.size), scattered(picks, rows), scattered(picks, cols)
some_rows, some_cols = scattered(1000, rows), scattered(1000, cols)
mask = scattered(flat.size, 101).reshape(x.shape) < 50
values = flat[:picks].copy()
counts = np.zeros(1000, dtype=np.int64)
grid = np.zeros((30, 40))
`;

const read = (code: string): Workload => ({ name: code, code: `return ${code}`, check: 'result' });
const write = (code: string): Workload => ({ name: code, code, check: 'x' });

export const workloads: readonly Workload[] = [
  {
    name: '100,000 scalar reads and writes, int64 vector',
    code: 'for k in range(100_000): counts[k % 1000] = counts[k * 7 % 1000] + 1',
    check: 'counts',
  },
  {
    name: '100,000 scalar reads and writes, float64 matrix',
    code: 'for k in range(100_000): grid[k % 30, k % 40] += 0.5',
    check: 'grid',
  },
  { name: '10,000 row writes', code: 'for k in range(10_000): grid[k % 30, 1:] = k', check: 'grid' },
  { name: '10,000 row views', code: 'for k in range(10_000): row = grid[k % 30, 1:]', check: 'grid' },
  ...[
    'x[::2, ::-1].copy()',
    'x.T.copy()',
    'flat[i]',
    'x[some_rows]',
    'x[:, some_cols]',
    'x[a, b]',
    'x[mask]',
  ].map(read),
  ...['x[mask] = 7', 'flat[i] = values', 'np.add.at(flat, i, 1)'].map(write),
];

/**
 * Prints a checksum and the best time in milliseconds. It runs unchanged on CPython.
 * It avoids `timeit`, under which the page would not keep its pictures.
 */
export function timedProgram({ code, check }: Workload): string {
  return `${SET_UP}
def work():
    ${code}
result = work()
checked = ${check}.reshape(-1).astype(np.int64)
checksum = (checked * (np.arange(checked.size) % 251)).sum()
def seconds():
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
print(checksum, min(seconds() for _ in range(9)) * 1000)
`;
}
