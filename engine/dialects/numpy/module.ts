import { PyModule } from '../../python/module';
import type { PyObject } from '../../python/object';
import { PyFloat } from '../../python/values';
import { dtypes } from '../../tensor/dtype';
import type { Dialect } from '../dialect';
import { dtypeAliases, dtypeType } from './dtype-objects';
import { creation } from './functions/creation';
import { grids } from './functions/grids';
import { IndexExpression, indexHelpers } from './functions/index-helpers';
import { inspection } from './functions/inspection';
import { joining } from './functions/joining';
import { reductions } from './functions/reductions';
import { reordering } from './functions/reordering';
import { reshaping } from './functions/reshaping';
import { ufuncs } from './functions/ufuncs';
import { defineMembers } from './members';
import { boolScalars } from './objects';
import { realNames } from './real-names';
import { abstractTypes, ndarrayType, scalarTypes } from './types';

// NumPy's table of names.

const tables = [creation, grids, reshaping, reordering, joining, reductions, indexHelpers, inspection];
const functions = tables.flatMap(({ functions = [], both = [] }) => [...functions, ...both]);
const methods = tables.flatMap(({ methods = [], both = [] }) => [...methods, ...both]);

defineMembers(methods);

function byName(objects: readonly (PyObject & { name: string })[]): Record<string, PyObject> {
  return Object.fromEntries(objects.map((object) => [object.name, object]));
}

const bfloat16 = scalarTypes.get(dtypes.bfloat16)!;
const ownScalarTypes = [...scalarTypes.values()].filter((type) => type !== bfloat16);

export const numpyModule = new PyModule(
  'numpy',
  {
    ...byName([...functions, ...abstractTypes, ...ownScalarTypes, ndarrayType, dtypeType]),
    ...Object.fromEntries(
      Object.entries(dtypeAliases).map(([name, dtype]) => [name, scalarTypes.get(dtype)!]),
    ),
    ...ufuncs,
    s_: new IndexExpression(false),
    index_exp: new IndexExpression(true),
    newaxis: null,
    nan: new PyFloat(NaN),
    inf: new PyFloat(Infinity),
    pi: new PyFloat(Math.PI),
    e: new PyFloat(Math.E),
    False_: boolScalars[0],
    True_: boolScalars[1],
    __version__: '2.5.4',
  },
  realNames.numpy,
);

export const numpy: Dialect = {
  modules: new Map([
    ['numpy', numpyModule],
    ['ml_dtypes', new PyModule('ml_dtypes', { bfloat16 })],
  ]),
  aliases: new Map([['np', numpyModule]]),
};
