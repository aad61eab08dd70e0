import { expect, test } from 'vitest';
import { subscriptAt } from './choose';

const source = 'y = x[idx[0]] + v[1]  # note\n\nprint(m[2])';
const texts = ['idx[0]', 'x[idx[0]]', 'v[1]', 'm[2]'];
const subscripts = texts.map((text) => {
  const start = source.indexOf(text);
  return { runs: [{ code: { span: { origin: 'cell', start, end: start + text.length } } }] };
});

test.each([
  ['the innermost around it', source.indexOf('0'), 'idx[0]'],
  ['the outer one once it is past the inner', source.indexOf(' +'), 'x[idx[0]]'],
  ['the nearest to its right', 0, 'x[idx[0]]'],
  ['the nearest to its left', source.indexOf('note'), 'v[1]'],
  ['the last from a line with none', source.indexOf('\n') + 1, 'm[2]'],
  ['the last when there is no caret', undefined, 'm[2]'],
])('the caret picks %s', (_, caret, text) => {
  expect(texts[subscriptAt({ id: 'cell', source, subscripts }, caret)]).toBe(text);
});
