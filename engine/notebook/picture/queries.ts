import { complete } from '../../python/task';
import { DeviceLost } from '../../tensor/block';
import type { Operation } from '../../trace/operation';
import { linkOf, selectionOf, type Visible } from './links';
import { Subject } from './subject';
import type { CellRef, Link, Summary, TermSelection, WindowData, WindowRequest } from './views';
import { readWindow, summarise } from './windows';

/** What the page may ask about an operation. Every answer is `undefined` once the operation is gone. */
export class PictureQueries {
  private readonly subjects = new WeakMap<Operation, Subject>();

  constructor(private readonly find: (id: number) => Operation | undefined) {}

  summary(id: number): Promise<Summary | undefined> {
    return this.ask(id, summarise);
  }

  windows(id: number, requests: readonly WindowRequest[]): Promise<WindowData[] | undefined> {
    return this.ask(id, (subject) => requests.map((request) => readWindow(subject, request)));
  }

  /** The position in the source of its `nth` selected element. */
  nthSelected(id: number, nth: number): Promise<number | undefined> {
    return this.ask(id, ({ provenance }) => provenance.nthSelected(nth));
  }

  link(id: number, cell: CellRef, visible: Visible): Promise<Link | undefined> {
    return this.ask(id, (subject) => linkOf(subject, cell, visible));
  }

  selection(id: number, term: number, visible: Visible): Promise<TermSelection | undefined> {
    return this.ask(id, (subject) => selectionOf(subject, term, visible));
  }

  /** A run may go on during each wait, and free the operation or move its data back to the device. */
  private async ask<T>(id: number, answer: (subject: Subject) => T): Promise<T | undefined> {
    for (let operation = this.find(id); operation; operation = this.find(id)) {
      const away = [...operation.before.blocks(), ...operation.after.blocks()].filter(
        (block) => !block.isOnHost,
      );
      if (away.length === 0) {
        if (!this.subjects.has(operation)) this.subjects.set(operation, new Subject(id, operation));
        return answer(this.subjects.get(operation)!);
      }
      try {
        await Promise.all(away.map((block) => complete(block.toHost())));
      } catch (error) {
        if (error instanceof DeviceLost || !this.find(id)) return undefined;
        throw error;
      }
    }
    return undefined;
  }
}
