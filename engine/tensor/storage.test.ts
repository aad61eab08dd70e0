import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arena } from './arena';
import { PAGE_BYTES, Storage } from './storage';

const SIZE = 4 * PAGE_BYTES + 100;

function write(storage, start, end, byte) {
  storage.preserve(start, end);
  const address = storage.block.addressForWrite();
  arena.views.u8.fill(byte, address + start, address + end);
}

function filledStorage() {
  const storage = new Storage(SIZE, () => {});
  write(storage, 0, SIZE, 0);
  return storage;
}

test('every version reads as it was, through later writes, pruning and undo', () => {
  const probes = Array.from({ length: 400 }, (_, i) => Math.floor((i * (SIZE - 1)) / 399));
  const action = fc.oneof(
    fc.record({ kind: fc.constant('write'), at: fc.constantFrom(...probes), length: fc.nat(2 * PAGE_BYTES) }),
    fc.record({ kind: fc.constantFrom('snapshot', 'snapshot', 'drop', 'undo'), at: fc.nat() }),
  );
  fc.assert(
    fc.property(fc.array(action, { maxLength: 40, size: 'max' }), (actions) => {
      const before = arena.bytesInUse;
      const storage = filledStorage();
      let model = new Uint8Array(SIZE);
      const held = [];
      actions.forEach(({ kind, at, length }, byte) => {
        if (kind === 'write') {
          const end = Math.min(at + length, SIZE);
          write(storage, at, end, byte);
          model.fill(byte, at, end);
        } else if (kind === 'snapshot') {
          held.push({ saved: storage.save(), version: storage.snapshot(), bytes: model.slice() });
        } else if (kind === 'drop' && held.length > 0) {
          held.splice(at % held.length, 1);
          storage.prune(new Set(held.map(({ version }) => version)));
        } else if (held.length > 0) {
          held.length = (at % held.length) + 1;
          held.at(-1).saved.restore();
          model = held.at(-1).bytes.slice();
        }
      });
      for (const { version, bytes } of [...held, { version: storage.snapshot(), bytes: model }]) {
        expect(probes.map((at) => arena.views.u8[version.addressOf(at)])).toEqual(
          probes.map((at) => bytes[at]),
        );
      }
      storage.free();
      expect(arena.bytesInUse).toBe(before);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a small write saves one page, and only while a version is held', () => {
  const storage = filledStorage();
  storage.snapshot();
  write(storage, PAGE_BYTES + 5, PAGE_BYTES + 9, 1);
  write(storage, PAGE_BYTES + 50, PAGE_BYTES + 90, 2);
  expect(storage.bytesHeld).toBe(SIZE + PAGE_BYTES);
  storage.prune(new Set());
  write(storage, 0, SIZE, 3);
  expect(storage.bytesHeld).toBe(SIZE);
});

test('freed storage cannot be read', () => {
  const storage = filledStorage();
  storage.free();
  expect(() => storage.block.address()).toThrow('freed');
});
