import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dtypes } from '../tensor/dtype';
import { Heap } from '../tensor/heap';
import { affine, lookupsOf, reshapeMap } from '../tensor/index-map';
import { Moment } from '../tensor/moment';
import { ravel, sizeOf, unravel, upTo } from '../tensor/shape';
import { Provenance } from './provenance';
import { sortKeys } from './sorted';

const heap = new Heap();

function lookup(shape, ownShape, entries) {
  return { kind: 'lookup', index: heap.fromElements(dtypes.int32, ownShape, entries).broadcastTo(shape) };
}

function provenanceOf(map, sourceShape = map.domain) {
  return new Provenance(map, sourceShape, new Moment(lookupsOf(map)));
}

function expectBruteForce(map, sourceShape = map.domain) {
  const provenance = provenanceOf(map, sourceShape);
  const results = upTo(sizeOf(map.shape)).map((position) => unravel(position, map.shape));
  const sources = results.map((result) => provenance.sourceOf(result));
  const positions = sources.map((source) => ravel(source, sourceShape));
  const selected = [...new Set(positions)].sort((a, b) => a - b);

  expect(provenance.distinct).toBe(selected.length);
  expect(selected.map((_, nth) => provenance.nthSelected(nth))).toEqual(selected);
  expect(selected.map((position) => provenance.rankOf(unravel(position, sourceShape)))).toEqual(
    upTo(selected.length),
  );
  for (const position of upTo(sizeOf(sourceShape))) {
    const hits = provenance.hitsOn(unravel(position, sourceShape));
    const expected = results.filter((_, i) => positions[i] === position);
    const found = upTo(hits.count).map((nth) => hits.at(nth));
    expect([found[0], found.at(-1)]).toEqual([expected[0], expected.at(-1)]);
    expect(found.sort((a, b) => ravel(a, map.shape) - ravel(b, map.shape))).toEqual(expected);
  }
  sourceShape.forEach((length, axis) => {
    const found = upTo(length).map((at) => provenance.hitsAlong(axis, at, at + 1));
    expect(found).toEqual(upTo(length).map((at) => sources.filter((source) => source[axis] === at).length));
    expect(provenance.hitsAlong(axis, 0, length)).toBe(results.length);
  });
}

/** A rule and the length of its source axis. Affine rules may follow any number of result axes. */
function rules(shape) {
  const stepping = fc
    .tuple(fc.nat(2), ...shape.map(() => fc.constantFrom(0, 0, 0, 0, 1, -1, 2, -3)))
    .map(([margin, ...steps]) => {
      const reach = steps.map((step, axis) => step * Math.max(0, shape[axis] - 1));
      const [low, high] = [Math.min, Math.max].map((pick) => reach.reduce((sum, r) => sum + pick(r, 0), 0));
      return [{ kind: 'affine', start: margin - low, steps }, high - low + margin + 1];
    });
  const lookingUp = fc
    .tuple(fc.integer({ min: 1, max: 4 }), ...shape.map((length) => fc.constantFrom(1, length)))
    .chain(([length, ...own]) =>
      fc
        .array(fc.integer({ min: -length, max: length - 1 }), {
          minLength: sizeOf(own),
          maxLength: sizeOf(own),
        })
        .map((entries) => [lookup(shape, own, entries), length]),
    );
  return fc.oneof(stepping, lookingUp);
}

const maps = fc.array(fc.constantFrom(1, 2, 2, 3, 3, 3, 4, 0), { maxLength: 4 }).chain((shape) =>
  fc.array(rules(shape), { maxLength: 3 }).map((pairs) => ({
    shape,
    rules: pairs.map(([rule]) => rule),
    domain: pairs.map(([, length]) => length),
  })),
);

test('the inverse of any map, diagonals and sliding windows included, equals brute force', () => {
  fc.assert(
    fc.property(maps, (map) => expectBruteForce(map)),
    { seed: 1, numRuns: 400 },
  );
});

test('the inverse goes through a reshape', () => {
  expectBruteForce(reshapeMap([4, 3]), [2, 6]);
  expectBruteForce({ shape: [4], domain: [12], rules: [lookup([4], [4], [7, -1, 7, 0])] }, [3, 4]);
});

test('a view of 2^40 elements is inverted in closed form', () => {
  const side = 2 ** 20;
  const provenance = provenanceOf({
    shape: [side / 2, side],
    domain: [side, side],
    rules: [affine(2, 0, side - 1, -2), affine(2, 1)],
  });
  expect(provenance.distinct).toBe(2 ** 39);
  expect(provenance.hitsOn([1, 5]).at(0)).toEqual([side / 2 - 1, 5]);
  expect(provenance.hitsOn([2, 5]).count).toBe(0);
  expect(provenance.rankOf([side - 1, side - 1])).toBe(2 ** 39 - 1);
});

test('an outer product of 10^10 elements tables each index array alone', () => {
  const length = 100_000;
  const shape = [length, length];
  const entries = upTo(length).map((i) => (i * 7) % 50_000);
  const provenance = provenanceOf({
    shape,
    domain: shape,
    rules: [lookup(shape, [length, 1], entries), lookup(shape, [length], entries)],
  });
  const hits = provenance.hitsOn([7, 14]);
  expect(provenance.distinct).toBe(50_000 ** 2);
  expect([hits.count, hits.at(0), hits.at(3)]).toEqual([4, [1, 2], [50_001, 50_002]]);
});

test('keys beyond 32 bits sort stably', () => {
  const { keys, order } = sortKeys(Float64Array.of(2 ** 40 + 1, 5, 2 ** 40, 5, 2 ** 33), 2 ** 41);
  expect([...keys]).toEqual([5, 5, 2 ** 33, 2 ** 40, 2 ** 40 + 1]);
  expect([...order]).toEqual([1, 3, 4, 2, 0]);
});
