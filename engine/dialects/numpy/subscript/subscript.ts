import { PyError } from '../../../python/errors';
import type { Runtime, SubscriptSite, Value } from '../../../python/object';
import type { Outcome, Task } from '../../../python/task';
import { readElement } from '../../../tensor/element';
import { broadcastsTo, upTo } from '../../../tensor/shape';
import type { Tensor } from '../../../tensor/tensor';
import { executorOf } from '../../dialect';
import { Recording } from '../../recording';
import { asArray } from '../conversion';
import { packNumber } from '../elements';
import { flatten, inferDType, materialise } from '../nested';
import { NdArray, type NumpyScalar, scalarOf } from '../objects';
import { lowerRead } from './read';
import { elementPosition, plainView } from './shortcuts';
import { blaming, namesOneElement, parseIndex } from './terms';
import { lowerWrite } from './write';

export function getItem(rt: Runtime, array: NdArray, index: Value, site?: SubscriptSite): Outcome<Value> {
  const recording = Recording.open(rt, site, 'read');
  if (recording) return read(rt, array, index, site, recording);
  const { layout, storage, dtype } = array.tensor;
  const position = elementPosition(layout, index);
  if (!Number.isNaN(position) && storage.block.isOnHost) {
    return scalarOf(dtype, readElement(dtype, storage.block.address() + position * dtype.width));
  }
  const view = plainView(layout, index);
  return view ? array.view(array.tensor.withLayout(view)) : read(rt, array, index, site);
}

function* read(
  rt: Runtime,
  indexed: NdArray | NumpyScalar,
  index: Value,
  site?: SubscriptSite,
  recording?: Recording,
): Task<Value> {
  const array = yield* asArray(rt, indexed);
  const source = array.tensor;
  const terms = yield* parseIndex(rt, source.shape, index, site);
  const lowering = lowerRead(rt, array, terms);
  const { selection, result } = yield* recording?.watch(source, lowering) ?? lowering;
  const isScalar = namesOneElement(terms, source.shape);
  const isView = array === indexed && !isScalar && result.tensor.storage === source.storage;
  recording?.read(source, selection, result.tensor, isView ? 'view' : 'copy');
  return isScalar ? yield* result.scalar() : result;
}

export function* getScalarItem(
  rt: Runtime,
  scalar: NumpyScalar,
  index: Value,
  site?: SubscriptSite,
): Task<Value> {
  const recording = Recording.open(rt, site, 'read');
  try {
    return yield* read(rt, scalar, index, site, recording);
  } catch (error) {
    if (!(error instanceof PyError)) throw error;
    throw new PyError(
      'IndexError',
      `${scalar.repr()} is a single number, so it has no axis to index.`,
      site?.index.span,
    );
  }
}

export function setItem(
  rt: Runtime,
  array: NdArray,
  index: Value,
  value: Value,
  site?: SubscriptSite,
  operand?: Value,
): Outcome<void> {
  const recording = Recording.open(rt, site, 'write');
  if (recording || !array.writeable) return write(rt, array, index, value, site, recording, operand);
  const { tensor } = array;
  const position = elementPosition(tensor.layout, index);
  if (!Number.isNaN(position) && tensor.storage.block.isOnHost) {
    const element = packNumber(value, tensor.dtype);
    if (element !== undefined) return executorOf(rt).store(tensor, position, element);
  }
  return write(rt, array, index, value, site);
}

function* write(
  rt: Runtime,
  array: NdArray,
  index: Value,
  value: Value,
  site?: SubscriptSite,
  recording?: Recording,
  operand?: Value,
): Task<void> {
  const target = array.tensor;
  yield* blaming(site?.target.span, () => array.requireWriteable());
  const terms = yield* parseIndex(rt, target.shape, index, site);
  const lowering = lowerWrite(rt, array, terms, value, site?.value?.span);
  if (!recording) return void (yield* lowering);
  const given = yield* asTyped(rt, operand ?? value);
  const { selection, written } = yield* recording.watch(target, lowering);
  const readsOwnWrites =
    operand === undefined &&
    given?.storage === target.storage &&
    written.storage !== target.storage &&
    written.rank > 0;
  const padded = [...upTo(given?.rank ?? 0).fill(1), ...selection.map.shape];
  const isShownAsGiven = given && !readsOwnWrites && broadcastsTo(given.shape, padded);
  recording.write(target, selection, isShownAsGiven ? given : written, readsOwnWrites);
}

/** The right side in its own dtype, so that the picture shows what the cast did to it. */
function* asTyped(rt: Runtime, value: Value): Task<Tensor | undefined> {
  if (value instanceof NdArray) return value.tensor;
  try {
    const nested = yield* flatten(rt, value);
    const dtype = inferDType(nested);
    const holdsArrays = nested.leaves.some((leaf) => leaf instanceof NdArray);
    return dtype && !holdsArrays ? yield* materialise(rt, nested, dtype) : undefined;
  } catch (error) {
    if (error instanceof PyError) return undefined;
    throw error;
  }
}
