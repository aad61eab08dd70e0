import { Unsupported } from '../python/errors';
import type { Dialect } from './dialect';
import { numpy } from './numpy/module';

const dialects = new Map([['numpy', numpy]]);

export function findDialect(name: string): Dialect {
  const dialect = dialects.get(name);
  if (dialect) return dialect;
  throw new Unsupported(`the dialect '${name}'. It has: ${[...dialects.keys()].join(', ')}`);
}
