import type { Holder, Visit } from './reachability';

export interface SavedState extends Holder {
  restore(): void;
}

/** Mutable state. Its owner calls `journal.touch` before every change. */
export interface Journaled {
  /** Starts as `now()`, so that state made within a section is never saved. */
  touchedAt: number;
  save(): SavedState;
}

/** What one cell changed. */
export interface Section {
  readonly openedAt: number;
  readonly saved: SavedState[];
}

let clock = 0;

export function now(): number {
  return clock;
}

/** Undoes cells. With no section open, it saves nothing. */
export class Journal implements Holder {
  private sections: Section[] = [];
  private openedAt = 0;

  open(): Section {
    this.openedAt = ++clock;
    const section = { openedAt: this.openedAt, saved: [] };
    this.sections.push(section);
    return section;
  }

  touch(target: Journaled): void {
    if (target.touchedAt >= this.openedAt) return;
    target.touchedAt = this.openedAt;
    this.sections[this.sections.length - 1].saved.push(target.save());
  }

  canUndo(section: Section): boolean {
    return this.sections.includes(section);
  }

  /** Undoes `section` and all later ones. Open a new section before changing anything. */
  undo(section: Section): void {
    for (const { saved } of this.sections.splice(this.sections.indexOf(section)).reverse()) {
      for (const state of saved.reverse()) state.restore();
    }
    this.openedAt = 0;
  }

  /** Gives up undoing `section` and all earlier ones, so that what they hold can be freed. */
  forget(section: Section): void {
    this.sections.splice(0, this.sections.indexOf(section) + 1);
    if (this.sections.length === 0) this.openedAt = 0;
  }

  references(visit: Visit): void {
    for (const { saved } of this.sections) saved.forEach((state) => visit(state));
  }
}
