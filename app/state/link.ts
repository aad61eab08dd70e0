import type { BackendChoice } from '../../engine/backends/backend';

export interface Link {
  readonly code?: string;
  readonly dialect?: string;
  readonly backend?: string;
}

export const BACKEND_CHOICES: readonly BackendChoice[] = ['auto', 'webgpu', 'cpu'];

/** What a form's encoder never writes. Only such an encoder means a space by `+`. */
const NOT_FORM_ENCODED = /%20|[^\w%+.*~/=&-]/;
/** An `&` that starts no field. */
const PYTHON_AND = /&(?!\w+=(?!=)|$)/g;

/** Reads `#code=…&dialect=…&backend=…`, whether a program encoded it or a person typed it. */
export function parseLink(hash: string): Link {
  const query = hash.replace(/^#/, '').replace(PYTHON_AND, '%26');
  const fields = new URLSearchParams(NOT_FORM_ENCODED.test(query) ? query.replaceAll('+', '%2B') : query);
  return {
    code: fields.get('code') ?? undefined,
    dialect: fields.get('dialect') || undefined,
    backend: fields.get('backend') || undefined,
  };
}
