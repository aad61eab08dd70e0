import { create } from 'zustand';
import type { OperationView } from '../../engine/notebook/picture/views';

export interface LitTerm {
  readonly cellId: string;
  readonly operationId: number;
  readonly term: number;
}

/** What a cell's editor and its picture know of each other. */
interface PictureFocus {
  /** The operation drawn under each cell. */
  readonly shown: Readonly<Record<string, OperationView | undefined>>;
  /** The index term under the pointer, in the code or in the picture. */
  readonly litTerm: LitTerm | undefined;
  setShown(cellId: string, operation: OperationView | undefined): void;
  setLitTerm(lit: LitTerm | undefined): void;
}

function sameTerm(a: LitTerm | undefined, b: LitTerm | undefined): boolean {
  return a?.cellId === b?.cellId && a?.operationId === b?.operationId && a?.term === b?.term;
}

export const usePictureFocus = create<PictureFocus>((set) => ({
  shown: {},
  litTerm: undefined,
  setShown: (cellId, operation) => set(({ shown }) => ({ shown: { ...shown, [cellId]: operation } })),
  setLitTerm: (litTerm) => set((state) => (sameTerm(state.litTerm, litTerm) ? state : { litTerm })),
}));
