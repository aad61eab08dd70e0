import type { BackendChoice, BackendName } from '../backends/backend';
import { Router } from '../backends/router';
import { findDialect } from '../dialects/registry';
import { compile } from '../python/compile';
import { complete } from '../python/task';
import { DeviceLost } from '../tensor/block';
import { reportError } from './error-report';
import { Machine } from './machine';
import type { ErrorReport } from './reports';

export interface RunOptions {
  /** Defaults to `numpy`. */
  readonly dialect?: string;
  /** Defaults to `auto`. */
  readonly backend?: BackendChoice;
  /** Hears the output as it is printed. */
  readonly onOutput?: (text: string) => void;
}

export interface RunResult {
  /** What `python` would print. */
  readonly stdout: string;
  readonly error?: ErrorReport;
  /** The backend that was in use at the end. */
  readonly backend: BackendName;
}

const ORIGIN = 'program';
const choices: readonly string[] = ['auto', 'webgpu', 'cpu'] satisfies BackendChoice[];

/** Runs a fresh program. A mistake in it is reported in `error`, and never rejects. */
export async function run(source: string, options: RunOptions = {}): Promise<RunResult> {
  const { dialect = 'numpy', backend = 'auto', onOutput } = options;
  if (typeof source !== 'string') throw new TypeError('The source must be a string.');
  if (!choices.includes(backend)) throw new TypeError(`The backend must be one of ${choices.join(', ')}.`);
  let reported = 0;

  async function attempt(router: Router): Promise<RunResult> {
    let stdout = '';
    // A second attempt prints the same again, and the listener has heard the start of it.
    function print(text: string): void {
      stdout += text;
      if (stdout.length <= reported) return;
      onOutput?.(text.slice(Math.max(0, text.length - (stdout.length - reported))));
      reported = stdout.length;
    }
    let machine: Machine | undefined;
    try {
      machine = new Machine(findDialect(dialect), router, { print });
      await machine.interpreter.execute(compile(source, ORIGIN));
      await complete(router.finish());
      return { stdout, backend: router.status.name };
    } catch (error) {
      if (error instanceof DeviceLost) return await attempt(await Router.open('cpu'));
      return { stdout, error: reportError(error, ORIGIN, source), backend: router.status.name };
    } finally {
      machine?.dispose();
    }
  }

  return attempt(await Router.open(backend));
}
