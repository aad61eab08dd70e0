import type { Variable } from '../../engine/notebook/reports';
import { formatShape } from '../../engine/tensor/shape';
import type { LibraryNames } from '../worker/client';

export interface Completion {
  readonly name: string;
  readonly detail?: string;
}

function candidates(lead: string, variables: readonly Variable[], library: LibraryNames): Completion[] {
  // A name that is being coined has nothing to complete to.
  if (/\b(for|def|as)\s+$/.test(lead)) return [];
  if (!lead.endsWith('.')) {
    return variables.map(({ name, typeName, tensor }) => ({
      name,
      detail: tensor ? `${formatShape(tensor.shape)} ${tensor.dtype}` : typeName,
    }));
  }
  const owner = /([\w.]*|[\])])\.$/.exec(lead)![1];
  if (owner === 'np' || owner === 'numpy') return library.module.map((name) => ({ name }));
  const isArray =
    /^[\])]$|\.T$/.test(owner) || variables.some(({ name, tensor }) => tensor && name === owner);
  return isArray ? library.array.map((name) => ({ name })) : [];
}

/** What could finish the word at the end of `before`. A word that is already a whole name gets nothing. */
export function complete(
  before: string,
  variables: readonly Variable[],
  library: LibraryNames,
): { typed: string; options: Completion[] } {
  const typed = /\w*$/.exec(before)![0];
  const lead = before.slice(0, before.length - typed.length);
  const all = lead.includes('#') ? [] : candidates(lead, variables, library);
  const isWhole = all.some(({ name }) => name === typed);
  return { typed, options: isWhole ? [] : all.filter(({ name }) => name.startsWith(typed)) };
}
