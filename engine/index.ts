export type { BackendChoice, BackendName } from './backends/backend';
export { run, type RunOptions, type RunResult } from './notebook/program';
export type { ErrorReport } from './notebook/reports';
