export type ArithmeticOp =
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'divide'
  | 'floorDivide'
  | 'remainder'
  | 'power'
  | 'minimum'
  | 'maximum'
  | 'and'
  | 'or'
  | 'xor'
  | 'shiftLeft'
  | 'shiftRight';

/** These give bools. */
export type ComparisonOp = 'equal' | 'notEqual' | 'less' | 'lessEqual' | 'greater' | 'greaterEqual';

/** `absolute` of a complex gives its real dtype, and the `is` tests give bools. */
export type UnaryOp = 'negative' | 'absolute' | 'invert' | 'sqrt' | 'floor' | 'ceil' | 'isNan' | 'isInfinite';

export type ElementOp = ArithmeticOp | ComparisonOp | UnaryOp | 'cast' | 'where';
