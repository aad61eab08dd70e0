import type { BackendChoice } from '../../engine/backends/backend';

export interface Link {
  readonly code?: string;
  readonly dialect?: string;
  readonly backend?: string;
}

export const BACKEND_CHOICES: readonly BackendChoice[] = ['auto', 'webgpu', 'cpu'];

/** Reads `#code=…&dialect=…&backend=…`. */
export function parseLink(hash: string): Link {
  const query = hash.replace(/^#/, '');
  // Where spaces are written as %20, a bare + was typed by hand and is Python's.
  const fields = new URLSearchParams(query.includes('%20') ? query.replaceAll('+', '%2B') : query);
  return {
    code: fields.get('code') ?? undefined,
    dialect: fields.get('dialect') || undefined,
    backend: fields.get('backend') || undefined,
  };
}
