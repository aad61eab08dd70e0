import { expect, test } from 'vitest';
import { parseLink } from './link';

const code = 'x[0] += 1  # 100% & more = é\nprint(x)';

test('both usual encodings give the same code', () => {
  expect(parseLink(`#code=${encodeURIComponent(code)}`).code).toBe(code);
  expect(parseLink(`#${new URLSearchParams({ code })}`).code).toBe(code);
});

test('a link typed into the address bar keeps its plus signs', () => {
  expect(parseLink('#code=x[0]%20+=%201').code).toBe('x[0] += 1');
});

test('a stray percent sign stays', () => {
  expect(parseLink('#code=v[v%2==0]').code).toBe('v[v%2==0]');
});

test('the fields come in any order, and empty code is still code', () => {
  expect(parseLink('#backend=cpu&code=&dialect=jax')).toEqual({ code: '', dialect: 'jax', backend: 'cpu' });
  expect(parseLink('')).toEqual({});
});
