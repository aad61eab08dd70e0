import { full, scalarTensor } from '../../../ops/creation';
import { assign, expand } from '../../../ops/movement';
import { PyError } from '../../../python/errors';
import { type Arguments, native, type NativeFunction } from '../../../python/native';
import type { Runtime, Value } from '../../../python/object';
import { settle, type Task } from '../../../python/task';
import { PyTuple } from '../../../python/values';
import { type DType, dtypes } from '../../../tensor/dtype';
import { affine } from '../../../tensor/index-map';
import { type AxisOrder, denseLayout } from '../../../tensor/layout';
import { type Shape, upTo } from '../../../tensor/shape';
import { executorOf } from '../../dialect';
import { checkRank, flag, integer, isAbsent, shapeArgument } from '../arguments';
import { asArray, asTensor } from '../conversion';
import { copyArray, hasOrder } from '../copying';
import { optionalDType, parseDType } from '../dtype-objects';
import { pack } from '../elements';
import { copyOrder, isFortran, type Order, parseOrder } from '../memory-order';
import { NdArray } from '../objects';
import { fitValue } from '../subscript/write';
import { arange } from './arange';
import { arrayFunction, type FunctionTable } from './define';

function withLeadingAxes(rt: Runtime, array: NdArray, rank: number): NdArray {
  const missing = rank - array.shape.length;
  if (missing <= 0) return array;
  checkRank(rank);
  const { layout } = array.tensor;
  const [outer] = denseLayout([1, ...array.shape]).strides;
  const stride = isFortran(layout) && !hasOrder(layout, 'C') ? 1 : outer;
  const expanded = expand(executorOf(rt), array.tensor, [...upTo(missing).fill(1), ...array.shape]);
  const strides = [...upTo(missing).fill(stride), ...layout.strides];
  return array.view(expanded.withLayout({ ...expanded.layout, strides }));
}

/** `copy` is true for always, false for never and null for where needed. */
function* convert(
  rt: Runtime,
  value: Value,
  dtype: DType | undefined,
  order: Order,
  copy: Value,
): Task<NdArray> {
  const isArray = value instanceof NdArray;
  const array = isArray ? value : yield* asArray(rt, value, dtype);
  const casts = (dtype ?? array.dtype) !== array.dtype;
  const suits = !casts && hasOrder(array.tensor.layout, order);
  const always = copy !== null && (yield* flag(rt, copy));
  if (copy !== null && !always && !(isArray && suits)) {
    throw new PyError('ValueError', 'This conversion needs a copy, but copy=False forbids one.');
  }
  if (suits && !(always && isArray)) return array;
  const keepsOrder = order === 'A' && casts && !isFortran(array.tensor.layout);
  return yield* copyArray(rt, array, keepsOrder ? 'K' : order, dtype);
}

function contiguous(name: string, order: Order): NativeFunction {
  return native(name, 'a, dtype?, *, like!', function* (rt, [value, dtype]) {
    return withLeadingAxes(rt, yield* convert(rt, value, optionalDType(dtype), order, null), 1);
  });
}

function* filled(rt: Runtime, shape: Shape, order: AxisOrder, fill: Value, dtype?: DType): Task<NdArray> {
  // Only a Python int is range-checked. Any other value is cast as an array would be.
  const isInt = typeof fill === 'number' || typeof fill === 'bigint';
  const value = yield* asTensor(rt, isInt ? fill : yield* asArray(rt, fill), dtype);
  return NdArray.owning(yield* full(executorOf(rt), fitValue(rt, value, shape), shape, order));
}

function* filledShape(
  rt: Runtime,
  lengths: Value,
  fill: Value,
  dtype: DType | undefined,
  order: Value,
): Task<NdArray> {
  const shape = yield* shapeArgument(rt, lengths);
  return yield* filled(rt, shape, copyOrder(parseOrder(order, 'C', 'CF'), denseLayout(shape)), fill, dtype);
}

function* filledLike(
  rt: Runtime,
  like: NdArray,
  fill: Value,
  [dtype, order, , lengths]: Arguments,
): Task<NdArray> {
  const shape = isAbsent(lengths) ? like.shape : yield* shapeArgument(rt, lengths);
  const { layout } = like.tensor;
  let axes = copyOrder(parseOrder(order, 'K'), layout);
  if (shape.length !== like.shape.length) {
    const wanted = parseOrder(order, 'K');
    const byColumn = wanted === 'F' || (wanted === 'A' && isFortran(layout) && !hasOrder(layout, 'C'));
    axes = copyOrder(byColumn ? 'F' : 'C', denseLayout(shape));
  }
  return yield* filled(rt, shape, axes, fill, optionalDType(dtype) ?? like.dtype);
}

/** `empty` gives zeros, since reused memory must not show through. */
const constants = Object.entries({ zeros: 0, ones: 1, empty: 0 }).flatMap(([name, fill]) => [
  native(name, 'shape, dtype?, order?, *, device!, like!', (rt, [shape, dtype, order]) =>
    filledShape(rt, shape, fill, optionalDType(dtype) ?? dtypes.float64, order),
  ),
  arrayFunction(`${name}_like`, 'a, dtype?, order?, subok!, shape?, *, device!', (rt, like, options) =>
    filledLike(rt, like, fill, options),
  ),
]);

const eye = native(
  'eye',
  'N, M?, k?, dtype?, order?, *, device!, like!',
  function* (rt, [n, m, k = 0, dtype, order]) {
    const executor = executorOf(rt);
    const size = new PyTuple([n, isAbsent(m) ? n : m]);
    const array = yield* filledShape(rt, size, 0, optionalDType(dtype) ?? dtypes.float64, order);
    const shift = yield* integer(rt, k);
    const starts = [Math.max(0, -shift), Math.max(0, shift)];
    const length = Math.max(0, Math.min(...array.shape.map((side, axis) => side - starts[axis])));
    const diagonal = {
      shape: [length],
      domain: array.shape,
      rules: starts.map((start) => affine(1, 0, start)),
    };
    yield* assign(executor, array.tensor, yield* asTensor(rt, 1, array.dtype), diagonal);
    return array;
  },
);

export const creation: FunctionTable = {
  functions: [
    arange,
    eye,
    native('identity', 'n, dtype?, *, like!', (rt, [n, dtype = null]) => eye.call(rt, [n, n, 0, dtype])),
    ...constants,
    native('array', 'object, dtype?, *, copy?, order?, ndmin?, subok!, ndmax!, like!', function* (rt, args) {
      const [value, dtype, copy = true, order, ndmin = 0] = args;
      const array = yield* convert(rt, value, optionalDType(dtype), parseOrder(order, 'K'), copy);
      return withLeadingAxes(rt, array, yield* integer(rt, ndmin));
    }),
    native(
      'asarray',
      'a, dtype?, order?, *, copy?, device!, like!',
      (rt, [value, dtype, order, copy = null]) =>
        convert(rt, value, optionalDType(dtype), parseOrder(order, 'K'), copy),
    ),
    contiguous('ascontiguousarray', 'C'),
    contiguous('asfortranarray', 'F'),
    arrayFunction('copy', 'a, order?, subok!', (rt, array, [order]) =>
      copyArray(rt, array, parseOrder(order, 'K')),
    ),
    native(
      'full',
      'shape, fill_value, dtype?, order?, *, device!, like!',
      (rt, [shape, fill, dtype, order]) => filledShape(rt, shape, fill, optionalDType(dtype), order),
    ),
    arrayFunction(
      'full_like',
      'a, fill_value, dtype?, order?, subok!, shape?, *, device!',
      (rt, like, [fill, ...options]) => filledLike(rt, like, fill, options),
    ),
  ],
  methods: [
    arrayFunction('copy', 'self, /, order?', (rt, array, [order]) =>
      copyArray(rt, array, parseOrder(order, 'C')),
    ),
    arrayFunction('astype', 'self, /, dtype, order?, casting!, subok!, copy?', function* (rt, array, args) {
      const [dtype, order] = [parseDType(args[0]), parseOrder(args[1], 'K')];
      const { layout } = array.tensor;
      const ordered = order === 'A' ? hasOrder(layout, 'C') || isFortran(layout) : hasOrder(layout, order);
      if (dtype === array.dtype && ordered && !(yield* flag(rt, args[4], true))) return array;
      return yield* copyArray(rt, array, order, dtype);
    }),
    arrayFunction('fill', 'self, value, /', function* (rt, array, [value]) {
      array.requireWriteable();
      const element = yield* settle(pack(rt, value, array.dtype));
      yield* assign(executorOf(rt), array.tensor, scalarTensor(executorOf(rt), array.dtype, element));
      return null;
    }),
  ],
};
