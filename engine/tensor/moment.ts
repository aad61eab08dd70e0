import type { Holder, Visit } from '../python/reachability';
import type { Block } from './block';
import { type Element, readElement } from './element';
import { positionOf } from './layout';
import type { Coordinate } from './shape';
import type { Storage, Version } from './storage';
import type { Tensor } from './tensor';

/** Some tensors, and all views of them, as they were when it was made. */
export class Moment implements Holder {
  private readonly versions = new Map<Storage, Version>();

  /** Storage that `earlier` holds is taken as of then. */
  constructor(tensors: readonly Tensor[], earlier?: Moment) {
    for (const { storage } of tensors) {
      this.versions.set(storage, earlier?.versions.get(storage) ?? storage.snapshot());
    }
  }

  /** These must be on the host for `read`. */
  blocks(): Block[] {
    return [...this.versions.values()].flatMap((version) => version.blocks());
  }

  read(tensor: Tensor, coordinate: Coordinate): Element {
    return this.reader(tensor)(positionOf(tensor.layout, coordinate));
  }

  /** Reads by storage position, for loops that step through strides themselves. */
  reader({ storage, dtype }: Tensor): (position: number) => Element {
    const version = this.versions.get(storage)!;
    return (position) => readElement(dtype, version.addressOf(position * dtype.width));
  }

  references(visit: Visit): void {
    this.versions.forEach((version) => visit(version));
  }
}
