import { type Journaled, now, type SavedState } from '../python/journal';
import type { Holder, Visit } from '../python/reachability';
import { Block } from './block';

/** History is kept by the page, so a small write to a large tensor saves little. */
export const PAGE_BYTES = 16384;

/** A copy of consecutive pages, starting at byte `start` of their storage. */
interface Patch {
  readonly start: number;
  readonly block: Block;
}

/** A storage's contents at one moment. It holds only the pages overwritten before the next version. */
export class Version implements Holder {
  readonly pages = new Map<number, Patch>();
  next: Version | undefined;

  constructor(readonly storage: Storage) {}

  /** The blocks that `addressOf` may read. */
  blocks(): Block[] {
    const patches = this.storage.patchesSince(this);
    return [this.storage.block, ...patches.map((patch) => patch.block)];
  }

  /** Where the byte at `offset` of this version is in the arena. */
  addressOf(offset: number): number {
    const page = Math.floor(offset / PAGE_BYTES);
    let patch = this.pages.get(page);
    for (let later = this.next; later && !patch; later = later.next) patch = later.pages.get(page);
    return patch ? patch.block.address() + offset - patch.start : this.storage.block.address() + offset;
  }

  references(visit: Visit): void {
    visit(this.storage);
  }
}

/** The bytes behind a tensor and all of its views, with the earlier versions that someone still holds. */
export class Storage implements Journaled, Holder {
  readonly block: Block;
  touchedAt = now();
  /** Oldest first. */
  private versions: Version[] = [];
  private patches: Patch[] = [];

  /** `onGrowth` hears of bytes taken for history. */
  constructor(
    byteLength: number,
    private readonly onGrowth: (bytes: number) => void,
  ) {
    this.block = new Block(byteLength);
  }

  get bytesHeld(): number {
    return this.patches.reduce((bytes, patch) => bytes + patch.block.byteLength, this.block.byteLength);
  }

  get keepsHistory(): boolean {
    return this.versions.length > 0;
  }

  /** Freezes the present contents. It copies nothing until they are overwritten. */
  snapshot(): Version {
    const latest = this.versions.at(-1);
    if (latest?.pages.size === 0) return latest;
    const version = new Version(this);
    if (latest) latest.next = version;
    this.versions.push(version);
    return version;
  }

  /** Must come before any write to the bytes in `[start, end)`. */
  preserve(start: number, end: number): void {
    if (!this.keepsHistory) return;
    const { pages } = this.versions[this.versions.length - 1];
    for (let page = Math.floor(start / PAGE_BYTES); page * PAGE_BYTES < end; page++) {
      if (pages.has(page)) continue;
      const first = page;
      while ((page + 1) * PAGE_BYTES < end && !pages.has(page + 1)) page++;
      const patch = this.copyPages(first, page + 1);
      for (let saved = first; saved <= page; saved++) pages.set(saved, patch);
    }
  }

  save(): SavedState {
    const version = this.snapshot();
    return { restore: () => this.revertTo(version), references: (visit) => visit(version) };
  }

  /** The patches of `version` and all later ones, newest first. */
  patchesSince(version: Version): Patch[] {
    const since = this.versions.slice(this.versions.indexOf(version)).reverse();
    return [...new Set(since.flatMap(({ pages }) => [...pages.values()]))];
  }

  /** Drops the versions that are not `live`, handing their pages to the one before, which reads through them. */
  prune(live: ReadonlySet<Holder>): void {
    const kept: Version[] = [];
    for (const version of this.versions) {
      const earlier = kept.at(-1);
      if (live.has(version)) kept.push(version);
      else if (earlier) {
        for (const [page, patch] of version.pages)
          if (!earlier.pages.has(page)) earlier.pages.set(page, patch);
      }
    }
    if (kept.length < this.versions.length) this.keepOnly(kept);
  }

  free(): void {
    this.keepOnly([]);
    this.block.free();
  }

  /** Its versions live only while something else holds them. */
  references(): void {}

  private copyPages(first: number, end: number): Patch {
    const start = first * PAGE_BYTES;
    const block = new Block(Math.min(end * PAGE_BYTES, this.block.byteLength) - start);
    block.copyFrom(this.block, start, 0, block.byteLength);
    const patch = { start, block };
    this.patches.push(patch);
    this.onGrowth(block.byteLength);
    return patch;
  }

  private revertTo(version: Version): void {
    const position = this.versions.indexOf(version);
    for (const { pages } of this.versions.slice(position).reverse()) {
      for (const [page, patch] of pages) {
        const start = page * PAGE_BYTES;
        const length = Math.min(PAGE_BYTES, this.block.byteLength - start);
        this.block.copyFrom(patch.block, start - patch.start, start, length);
      }
    }
    version.pages.clear();
    this.keepOnly(this.versions.slice(0, position + 1));
  }

  private keepOnly(versions: Version[]): void {
    this.versions = versions;
    versions.forEach((version, position) => (version.next = versions[position + 1]));
    const used = new Set(versions.length > 0 ? this.patchesSince(versions[0]) : []);
    for (const patch of this.patches) if (!used.has(patch)) patch.block.free();
    this.patches = [...used];
  }
}
