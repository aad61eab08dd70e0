import type { BackendName, Kernel } from '../backends/backend';
import type { Router } from '../backends/router';
import type { Journal } from '../python/journal';
import type { Task } from '../python/task';
import { dtypes } from '../tensor/dtype';
import { type Element, writeElement } from '../tensor/element';
import type { Heap } from '../tensor/heap';
import { type Addresses, addressesOf, type IndexMap, wrap } from '../tensor/index-map';
import { permuteLayout, positionOf, sameLayout, withoutRepeats } from '../tensor/layout';
import { forEachCoordinate, upTo } from '../tensor/shape';
import type { Tensor } from '../tensor/tensor';
import type { ExecutedStep, Primitive, Step } from './step';

type Of<Kind extends Primitive['kind']> = Extract<Primitive, { kind: Kind }>;
type Done = Pick<ExecutedStep, 'output' | 'ranOn'>;

/** A write of at most this many elements saves only the pages that it hits, not all that lie between them. */
const SPARSE_WRITE = 256;

/** Carries out every dialect's steps. It establishes what the kernels take for granted. */
export class Executor {
  listener: ((step: ExecutedStep) => void) | undefined;

  constructor(
    readonly heap: Heap,
    private readonly journal: Journal,
    public router: Router,
  ) {}

  /** A view runs nothing, so it never has to wait. */
  view(op: string, source: Tensor, map: IndexMap): Tensor {
    const output = addressesOf(source, map)!.base;
    this.listener?.({ op, primitive: { kind: 'view', source, map }, output });
    return output;
  }

  *run(step: Step & { primitive: Exclude<Primitive, Of<'view'>> }): Task<Tensor> {
    const done = yield* this.carryOut(step.primitive);
    this.listener?.({ ...step, ...done });
    return done.output;
  }

  /** Whether every entry of an int32 or int64 tensor lies in `[-length, length)`. */
  *inBounds(index: Tensor, length: number): Task<boolean> {
    return (yield* this.measure((out) => ({ kind: 'bounds', index, length, out }))) === 0;
  }

  /** The number of true entries. */
  count(mask: Tensor): Task<number> {
    return this.measure((out) => ({ kind: 'count', mask, out }));
  }

  /** Writes one element, by storage position. The storage must be on the host. */
  store({ storage, dtype }: Tensor, position: number, element: Element): void {
    const offset = position * dtype.width;
    this.journal.touch(storage);
    storage.preserve(offset, offset + dtype.width);
    writeElement(dtype, storage.block.addressForWrite() + offset, element);
  }

  private carryOut(primitive: Exclude<Primitive, Of<'view'>>): Task<Done> {
    switch (primitive.kind) {
      case 'gather':
        return this.gather(primitive);
      case 'scatter':
        return this.scatter(primitive);
      case 'compact':
        return this.compact(primitive);
      case 'map':
        return this.map(primitive);
      case 'reduce':
        return this.reduce(primitive);
    }
  }

  private *gather({ source, map, order }: Of<'gather'>): Task<Done> {
    const out = this.heap.allocate(source.dtype, map.shape, order);
    const from = addressesOf(source, map)!;
    return { output: out, ranOn: yield* this.launch({ kind: 'gather', from, out }, out) };
  }

  private *scatter({ target, map, value, combine }: Of<'scatter'>): Task<Done> {
    const { base, lookups } = addressesOf(target, map)!;
    const writesItself =
      combine === 'set' &&
      lookups.length === 0 &&
      value.storage === base.storage &&
      sameLayout(value.layout, base.layout);
    if (writesItself || base.size === 0) return { output: target };

    const apart = [];
    for (const lookup of lookups)
      apart.push({ ...lookup, index: yield* this.apartFrom(target, lookup.index) });
    const values = yield* this.apartFrom(target, value.broadcastTo(map.shape));
    const to = { base, lookups: apart };
    this.preserve(target, to);
    return { output: target, ranOn: yield* this.router.run({ kind: 'scatter', to, value: values, combine }) };
  }

  private *compact({ mask }: Of<'compact'>): Task<Done> {
    const out = this.heap.allocate(dtypes.int32, [mask.rank, yield* this.count(mask)]);
    return { output: out, ranOn: yield* this.launch({ kind: 'compact', mask, out }, out) };
  }

  private *map({ op, inputs, dtype, order, into }: Of<'map'>): Task<Done> {
    const out = into ?? this.heap.allocate(dtype, inputs[0].shape, order);
    const apart = [];
    for (const input of inputs) apart.push(input === into ? input : yield* this.apartFrom(out, input));
    if (into) this.preserve(into, { base: into, lookups: [] });
    return { output: out, ranOn: yield* this.launch({ kind: 'map', op, inputs: apart, out }, out) };
  }

  private *reduce({ op, input, axes }: Of<'reduce'>): Task<Done> {
    const kept = upTo(input.rank).filter((axis) => !axes.includes(axis));
    const reducedLast = input.withLayout(permuteLayout(input.layout, [...kept, ...axes]));
    const dtype = op === 'argmin' || op === 'argmax' ? dtypes.int64 : input.dtype;
    const out = this.heap.allocate(dtype, reducedLast.shape.slice(0, kept.length));
    return { output: out, ranOn: yield* this.launch({ kind: 'reduce', op, input: reducedLast, out }, out) };
  }

  private *launch(kernel: Kernel, out: Tensor): Task<BackendName | undefined> {
    return out.size === 0 ? undefined : yield* this.router.run(kernel);
  }

  private *measure(kernel: (out: Tensor) => Kernel): Task<number> {
    const out = this.heap.allocate(dtypes.int32, []);
    yield* this.router.run(kernel(out));
    yield* out.storage.block.toHost();
    return out.at([]) as number;
  }

  /** An input that shares the target's storage is copied first, so that it is read as it was. */
  private *apartFrom(target: Tensor, input: Tensor): Task<Tensor> {
    if (input.storage !== target.storage) return input;
    const base = input.withLayout(withoutRepeats(input.layout));
    const out = this.heap.allocate(input.dtype, base.shape);
    yield* this.launch({ kind: 'gather', from: { base, lookups: [] }, out }, out);
    return out.broadcastTo(input.shape);
  }

  private preserve(target: Tensor, { base, lookups }: Addresses): void {
    const { storage, dtype } = target;
    this.journal.touch(storage);
    if (!storage.keepsHistory) return;
    const known = base.size <= SPARSE_WRITE && lookups.every(({ index }) => index.storage.block.isOnHost);
    if (!known) return storage.preserve(...(lookups.length > 0 ? target : base).byteExtent());
    forEachCoordinate(base.shape, (coordinate) => {
      let position = positionOf(base.layout, coordinate);
      for (const { index, length, stride } of lookups) {
        position += wrap(index.at(coordinate) as number, length) * stride;
      }
      storage.preserve(position * dtype.width, (position + 1) * dtype.width);
    });
  }
}
