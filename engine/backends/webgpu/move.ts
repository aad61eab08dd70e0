import type { Addresses } from '../../tensor/index-map';
import { broadcastLayout, denseLayout, extentOf } from '../../tensor/layout';
import { sizeOf, upTo } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import { mayCollide } from '../kernels';
import type { Launcher, View } from './launcher';
import * as programs from './move.wgsl';
import { LOOKUPS } from './move.wgsl';

interface Lookup {
  readonly index: View;
  readonly length: number;
  readonly stride: number;
}

/** The index inputs and their settings, as the programs take them. */
type LookupUser = (indices: View[], settings: number[]) => void;

function bind(lookups: readonly Lookup[], use: LookupUser): void {
  use(
    lookups.map(({ index }) => index),
    upTo(LOOKUPS).flatMap((k) => [lookups[k]?.length ?? 0, lookups[k]?.stride ?? 0]),
  );
}

/** Folds lookups together until a shader can bind them all. */
function withLookups(launcher: Launcher, { base, lookups: given }: Addresses, use: LookupUser): void {
  const lookups: Lookup[] = given.map((lookup) => ({ ...lookup, index: launcher.reading(lookup.index) }));
  const temporaries: View[] = [];
  while (lookups.length > LOOKUPS) {
    const folded = lookups.splice(0, LOOKUPS);
    const shape = base.shape.map((length, axis) =>
      folded.some(({ index }) => index.layout.strides[axis]) ? length : 1,
    );
    const output = {
      ...launcher.words(sizeOf(shape)),
      layout: broadcastLayout(denseLayout(shape), base.shape),
    };
    bind(folded, (indices, settings) =>
      launcher.launch({
        program: programs.sumLookups,
        shape,
        output,
        inputs: [undefined, ...indices],
        settings,
      }),
    );
    temporaries.push(output);
    // With a length of 0, a negative offset stays as it is.
    lookups.push({ index: output, length: 0, stride: 1 });
  }
  bind(lookups, use);
  for (const { buffer } of temporaries) buffer.destroy();
}

/** The table that settles duplicate targets: a slot for each position in reach, or a hash table if that is smaller. */
function claimTable({ base, lookups }: Addresses): { slots: number; firstPosition: number } {
  const [start, end] = extentOf({
    shape: [...base.shape, ...lookups.map(({ length }) => length)],
    strides: [...base.layout.strides, ...lookups.map(({ stride }) => stride)],
    offset: base.layout.offset,
  });
  const hashed = 2 * base.size;
  return end - start <= hashed
    ? { slots: end - start, firstPosition: start }
    : { slots: hashed, firstPosition: -1 };
}

/** The most that one temporary buffer of a gather or scatter takes. */
export function temporaryBytes(addresses: Addresses, settlesDuplicates: boolean): number {
  const folded = addresses.lookups.length > LOOKUPS ? addresses.base.size : 0;
  return 4 * Math.max(folded, settlesDuplicates && mayCollide(addresses) ? claimTable(addresses).slots : 0);
}

export function gather(launcher: Launcher, from: Addresses, out: Tensor): void {
  withLookups(launcher, from, (indices, settings) => {
    const inputs = [launcher.reading(from.base), ...indices];
    launcher.launch({
      program: programs.gather,
      shape: out.shape,
      output: launcher.writing(out),
      inputs,
      settings,
    });
  });
}

export function copy(launcher: Launcher, from: Tensor, out: Tensor): void {
  gather(launcher, { base: from, lookups: [] }, out);
}

export function scatter(launcher: Launcher, to: Addresses, value: Tensor, combine: 'set' | 'add'): void {
  if (combine === 'set' && !mayCollide(to)) return copy(launcher, value, to.base);
  withLookups(launcher, to, (indices, settings) => {
    const inputs = [launcher.reading(value), ...indices];
    const common = { shape: to.base.shape, output: launcher.writing(to.base), inputs, inOrderBy: 1 };
    if (combine === 'add') return launcher.launch({ ...common, program: programs.addIntegers, settings });
    const { slots, firstPosition } = claimTable(to);
    const scratch = launcher.words(slots).buffer;
    for (const program of [programs.claimTargets, programs.writeWinners]) {
      launcher.launch({ ...common, program, scratch, settings: [...settings, slots, firstPosition] });
    }
    scratch.destroy();
  });
}
