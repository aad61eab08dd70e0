import { expect, test } from 'vitest';
import { parseLink } from './link';

const code = 'x[0] += 1  # 100% & more = é\nprint(x)';

test('both usual encodings give the same code', () => {
  expect(parseLink(`#code=${encodeURIComponent(code)}`).code).toBe(code);
  expect(parseLink(`#${new URLSearchParams({ code })}`).code).toBe(code);
});

test.each([
  ['x[0]%20+=%201', 'x[0] += 1'],
  ['x[0]+1', 'x[0]+1'],
  ['v[(v%3E10)&(v%3C50)]', 'v[(v>10)&(v<50)]'],
  ['v[v&m==0]', 'v[v&m==0]'],
  ['v[v%2==0]', 'v[v%2==0]'],
])('%s, typed into the address bar, is %s', (typed, meant) => {
  expect(parseLink(`#code=${typed}&backend=cpu`)).toEqual({ code: meant, backend: 'cpu' });
});

test('the fields come in any order, and empty code is still code', () => {
  expect(parseLink('#backend=cpu&code=&dialect=jax')).toEqual({ code: '', dialect: 'jax', backend: 'cpu' });
  expect(parseLink('')).toEqual({});
});
