import { wrap, type Remote } from 'comlink';
import type { PictureQueries } from '../../engine/notebook/picture/queries';
import type { NotebookEvent, NotebookInput } from '../../engine/notebook/reports';
import type { Engine, EventMessage } from './engine';

export interface WorkerListener {
  onEvent(event: NotebookEvent): void;
  /** The worker crashed, or could not be loaded. */
  onDeath(reason: string): void;
}

export type LibraryNames = ReturnType<Engine['completions']>;

let current: EngineWorker;

/** One life of the engine's worker. Making another ends it. */
export class EngineWorker {
  private readonly worker = new Worker(new URL('./engine.ts', import.meta.url), { type: 'module' });
  private readonly ending = new AbortController();
  readonly remote = wrap<Engine>(this.worker);
  /** Resolves once the worker's code has loaded. */
  readonly loaded = this.remote.ping();

  private constructor(private readonly listener: WorkerListener) {
    const { signal } = this.ending;
    this.worker.addEventListener(
      'message',
      ({ data }: MessageEvent<EventMessage>) => data.event && listener.onEvent(data.event),
      { signal },
    );
    this.worker.addEventListener('error', (event) => this.die(event.message ?? 'it could not be loaded'), {
      signal,
    });
  }

  static start(listener: WorkerListener): EngineWorker {
    current?.end();
    current = new EngineWorker(listener);
    return current;
  }

  /** Resolves when the run has finished or a newer one has cancelled it. */
  update(input: NotebookInput): Promise<void> {
    return this.remote.update(input).catch((error: Error) => this.die(error.message));
  }

  private die(reason: string): void {
    if (this.ending.signal.aborted) return;
    this.end();
    this.listener.onDeath(reason);
  }

  private end(): void {
    this.ending.abort();
    this.worker.terminate();
  }
}

export function pictures(): Remote<PictureQueries> {
  return current.remote.pictures;
}

export function libraryNames(): Promise<LibraryNames> {
  return current.remote.completions();
}
