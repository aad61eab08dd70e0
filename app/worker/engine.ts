import { expose, proxy } from 'comlink';
import { numpyCompletions } from '../../engine/dialects/numpy/completions';
import type { NotebookEvent, NotebookInput } from '../../engine/notebook/reports';
import { NotebookSession } from '../../engine/notebook/session';

// Events share the port of the replies, so they arrive before the reply to the update that caused them.
const session = new NotebookSession((event) => postMessage({ event } satisfies EventMessage));

const engine = {
  update: (input: NotebookInput): Promise<void> => session.update(input),
  ping: (): void => {},
  completions: numpyCompletions,
  pictures: proxy(session.pictures),
};

export type Engine = typeof engine;

export interface EventMessage {
  readonly event?: NotebookEvent;
}

expose(engine);
