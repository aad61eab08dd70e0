export interface Sample {
  readonly name: string;
  readonly description: string;
  /** Python that defines `name` and nothing else. */
  readonly source: string;
}

export const samples: readonly Sample[] = [
  { name: 'v', description: 'A vector', source: 'v = np.arange(10) * 10' },
  { name: 'm', description: 'A matrix', source: 'm = np.arange(20).reshape(4, 5)' },
  {
    name: 'x',
    description: 'A block whose three lengths differ',
    source: 'x = np.arange(24).reshape(2, 3, 4)',
  },
  {
    name: 'img',
    description: 'An image: height, width, colour',
    source: `img = np.where(
    (np.arange(48)[:, None, None] - 20) ** 2 + (np.arange(64)[:, None] - 42) ** 2 < 100,
    [255, 200, 40],
    [40, 110, 230] + np.arange(48)[:, None, None] * [4, 2, -1],
).astype(np.uint8)`,
  },
  {
    name: 'tokens',
    description: 'A batch of token ids, padded with 0',
    source: `tokens = np.array([
    [1, 17, 42, 8, 99, 23, 2, 0],
    [1, 56, 31, 2, 0, 0, 0, 0],
    [1, 73, 12, 64, 5, 88, 40, 2],
])`,
  },
  {
    name: 'kv',
    description: 'An attention cache: batch, head, position, feature',
    source: 'kv = np.arange(1024, dtype=np.float32).reshape(2, 4, 16, 8)',
  },
];
