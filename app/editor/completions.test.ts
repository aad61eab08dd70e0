import { expect, test } from 'vitest';
import { complete } from './completions';

const tensor = { shape: [2, 3], dtype: 'int64' };
const variables = [
  { name: 'v', typeName: 'ndarray', tensor },
  { name: 'values', typeName: 'ndarray', tensor },
  { name: 'variants', typeName: 'list' },
];
const library = { module: ['arange', 'array', 'zeros'], array: ['reshape', 'shape'] };

test.each([
  ['x[va', ['values', 'variants']],
  ['np.ar', ['arange', 'array']],
  ['values.', ['reshape', 'shape']],
  ['v[0].sh', ['shape']],
  ['for i in v', []],
  ['for va', []],
  ['variants.', []],
  ['np.random.', []],
  ['a = 1.', []],
  ['# see np.', []],
])('%j offers %j', (before, names) => {
  expect(complete(before, variables, library).options.map(({ name }) => name)).toEqual(names);
});

test('a variable comes with its shape or its type', () => {
  expect(complete('va', variables, library).options.map(({ detail }) => detail)).toEqual([
    '(2, 3) int64',
    'list',
  ]);
});
