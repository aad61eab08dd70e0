import { Unsupported } from '../../../python/errors';
import { type Arguments, method, native, type NativeFunction } from '../../../python/native';
import { type Keywords, PyObject, PyType, type Runtime, type Value } from '../../../python/object';
import type { Outcome, Task } from '../../../python/task';
import { dtypes } from '../../../tensor/dtype';
import { asArray } from '../conversion';
import { packNumber } from '../elements';
import { positive } from '../operators';
import { realNames } from '../real-names';
import { addAt } from '../subscript/accumulate';
import { applyUfunc, type UfuncOp } from '../ufunc';

const ufuncType = new PyType('ufunc', {
  module: 'numpy',
  methods: [
    method('at', 'a, indices, b?, /', (rt, self: Ufunc, [array, index, value]) => {
      if (self.name !== 'add') throw new Unsupported(`numpy.${self.name}.at`);
      return addAt(rt, array, index, value);
    }),
  ],
  properties: { __name__: (_, self: Ufunc) => self.name },
  realNames: realNames.ufunc,
});

class Ufunc extends PyObject {
  private readonly body: NativeFunction;

  constructor(
    readonly name: string,
    arity: 1 | 2,
    apply: (rt: Runtime, operands: Arguments) => Outcome<Value>,
  ) {
    super();
    const options = 'out!, *, where!, casting!, order!, dtype!, subok!, signature!';
    const signature = `${arity === 1 ? 'x' : 'x1, x2'}, /, ${options}`;
    this.body = native(name, signature, (rt, args) => apply(rt, args.slice(0, arity)));
  }

  get type(): PyType {
    return ufuncType;
  }

  override call(rt: Runtime, args: Value[], keywords?: Keywords): Outcome<Value> {
    return this.body.call(rt, args, keywords);
  }

  override repr(): string {
    return `<ufunc '${this.name}'>`;
  }
}

function direct(arity: 1 | 2, ops: Record<string, UfuncOp>): Ufunc[] {
  return Object.entries(ops).map(
    ([name, op]) => new Ufunc(name, arity, (rt, operands) => applyUfunc(rt, op, operands)),
  );
}

function logical(name: string, arity: 1 | 2, op: UfuncOp): Ufunc {
  return new Ufunc(name, arity, function* (rt, operands) {
    const masks = [];
    for (const operand of operands) {
      // Beside another operand, a Python int must fit int64 even though only its truth counts.
      if (arity === 2 && typeof operand === 'bigint') packNumber(operand, dtypes.int64);
      masks.push(yield* asArray(rt, operand, dtypes.bool));
    }
    return yield* applyUfunc(rt, op, masks);
  });
}

function* isFinite(rt: Runtime, operands: Arguments): Task<Value> {
  const tests = [yield* applyUfunc(rt, 'isNan', operands), yield* applyUfunc(rt, 'isInfinite', operands)];
  return yield* applyUfunc(rt, 'invert', [yield* applyUfunc(rt, 'or', tests)]);
}

const all = [
  ...direct(2, {
    add: 'add',
    subtract: 'subtract',
    multiply: 'multiply',
    divide: 'divide',
    floor_divide: 'floorDivide',
    remainder: 'remainder',
    power: 'power',
    minimum: 'minimum',
    maximum: 'maximum',
    bitwise_and: 'and',
    bitwise_or: 'or',
    bitwise_xor: 'xor',
    left_shift: 'shiftLeft',
    right_shift: 'shiftRight',
    equal: 'equal',
    not_equal: 'notEqual',
    less: 'less',
    less_equal: 'lessEqual',
    greater: 'greater',
    greater_equal: 'greaterEqual',
  }),
  ...direct(1, {
    negative: 'negative',
    absolute: 'absolute',
    invert: 'invert',
    sqrt: 'sqrt',
    floor: 'floor',
    ceil: 'ceil',
    isnan: 'isNan',
    isinf: 'isInfinite',
  }),
  logical('logical_and', 2, 'and'),
  logical('logical_or', 2, 'or'),
  logical('logical_xor', 2, 'xor'),
  logical('logical_not', 1, 'invert'),
  new Ufunc('positive', 1, (rt, [value]) => positive(rt, value)),
  new Ufunc('isfinite', 1, isFinite),
];

const byName = Object.fromEntries(all.map((ufunc) => [ufunc.name, ufunc]));

export const ufuncs: Record<string, PyObject> = {
  ...byName,
  abs: byName.absolute,
  mod: byName.remainder,
  pow: byName.power,
  true_divide: byName.divide,
  bitwise_not: byName.invert,
  ufunc: ufuncType,
};
