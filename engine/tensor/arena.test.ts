import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Arena } from './arena';

test('live allocations never overlap, and keep their bytes through growth', () => {
  const action = fc.oneof(fc.nat(2000), fc.nat(900_000), fc.record({ free: fc.nat() }));
  fc.assert(
    fc.property(fc.array(action, { maxLength: 60, size: 'max' }), (actions) => {
      const arena = new Arena();
      const live = [];
      actions.forEach((step, mark) => {
        if (typeof step === 'number') {
          const address = arena.allocate(step);
          expect(address % 16).toBe(0);
          arena.views.u8.fill(mark, address, address + step);
          live.push({ address, size: step, mark });
        } else if (live.length > 0) {
          const [{ address, size }] = live.splice(step.free % live.length, 1);
          arena.free(address, size);
        }
      });
      for (const { address, size, mark } of live) {
        expect(Buffer.alloc(size, mark).equals(arena.views.u8.subarray(address, address + size))).toBe(true);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('neighbouring gaps merge, so a larger block reuses them', () => {
  const arena = new Arena();
  const [a, b, c] = [0, 1, 2, 3].map(() => arena.allocate(4096));
  for (const address of [a, c, b]) arena.free(address, 4096);
  expect(arena.allocate(3 * 4096)).toBe(a);
});

test('asking for more than fits is a MemoryError, and leaves the arena usable', () => {
  const arena = new Arena();
  expect(() => arena.allocate(2 ** 32 + 16)).toThrow(expect.objectContaining({ type: 'MemoryError' }));
  expect(arena.allocate(16)).toBe(0);
});
