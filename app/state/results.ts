import { create } from 'zustand';
import type { BackendStatus, Variable } from '../../engine/notebook/reports';
import type { Outcome } from './outcome';

interface Results {
  readonly outcomes: ReadonlyMap<string, Outcome>;
  readonly variables: readonly Variable[];
  readonly backend?: BackendStatus;
  /** The cell that has been running long enough for the user to notice. */
  readonly slowCell?: string;
  /** Counts the workers started. */
  readonly life: number;
}

export const useResults = create<Results>(() => ({ outcomes: new Map(), variables: [], life: 0 }));
