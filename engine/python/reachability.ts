/** Primitives are ignored, so any Python value can be passed. */
export type Visit = (held: Holder | string | number | bigint | boolean | null | undefined) => void;

/** Something that keeps other things alive. Storage that no holder leads to is freed. */
export interface Holder {
  references?(visit: Visit): void;
}

export function reachable(root: Holder): Set<Holder> {
  const found = new Set([root]);
  const visit: Visit = (held) => {
    if (typeof held === 'object' && held !== null) found.add(held);
  };
  // A Set's iterator reaches entries added on the way, so deep nesting needs no recursion.
  for (const holder of found) holder.references?.(visit);
  return found;
}
