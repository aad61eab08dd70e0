import type { ExprNode, OperatorNode } from 'py-ast';
import { PyDict } from '../dict';
import { Unsupported } from '../errors';
import { type Action, type Label, Op } from '../execution/code';
import { flattenStarred, gatherKeywords, requireDict, toTuple } from '../execution/unpacking';
import { formatField } from '../formatting/format';
import type { BinaryOperator, Value } from '../object';
import { unary } from '../operators';
import { call, contains, getAttribute } from '../protocols';
import { PySlice } from '../range';
import { PyList, PyTuple } from '../sequence';
import { literalValue, stringValue } from '../syntax/literals';
import type { Node } from '../syntax/source';
import { andThen } from '../task';
import { joinText } from '../text';
import { type Emitter, label } from './emitter';
import { comprehension, makeFunction } from './functions';
import { subscriptOperands, subscriptSite } from './targets';

export const BINARY_OPERATORS: Record<OperatorNode['nodeType'], BinaryOperator> = {
  Add: '+',
  Sub: '-',
  Mult: '*',
  MatMult: '@',
  Div: '/',
  Mod: '%',
  Pow: '**',
  LShift: '<<',
  RShift: '>>',
  BitOr: '|',
  BitXor: '^',
  BitAnd: '&',
  FloorDiv: '//',
};
const UNARY_OPERATORS = { Invert: '~', UAdd: '+', USub: '-' } as const;

const COMPARISONS: Record<Node<'Compare'>['ops'][number]['nodeType'], string | Action> = {
  Eq: '==',
  NotEq: '!=',
  Lt: '<',
  LtE: '<=',
  Gt: '>',
  GtE: '>=',
  Is: (_rt, [a, b]) => a === b,
  IsNot: (_rt, [a, b]) => a !== b,
  In: (rt, [item, container]) => contains(rt, container, item),
  NotIn: (rt, [item, container]) => andThen(contains(rt, container, item), (found) => !found),
};

/** Emits code that pushes the value. An absent node is `None`. */
export function optional(out: Emitter, node: ExprNode | null | undefined, parent: Node<string>): void {
  if (node) expression(out, node);
  else out.emit(parent, Op.Constant, 0, null);
}

export function jumpUnless(out: Emitter, test: ExprNode, target: Label): void {
  expression(out, test);
  out.emit(test, Op.Truth);
  out.jump(test, Op.JumpIfFalse, target);
}

export function expression(out: Emitter, node: ExprNode): void {
  switch (node.nodeType) {
    case 'Constant':
      return constant(out, node, literalValue(node, out.source));
    case 'Name':
      return out.load(node, node.id);
    case 'Attribute':
      expression(out, node.value);
      return out.apply(node, 1, (rt, [value]) => getAttribute(rt, value, node.attr));
    case 'Subscript':
      subscriptOperands(out, node);
      return out.emit(node, Op.GetItem, 0, subscriptSite(out, node));
    case 'Slice':
      for (const part of [node.lower, node.upper, node.step]) optional(out, part, node);
      return out.apply(node, 3, (_rt, [start, stop, step]) => new PySlice(start, stop, step));
    case 'BinOp':
      return binaryOperation(out, node);
    case 'UnaryOp':
      return unaryOperation(out, node);
    case 'BoolOp':
      return shortCircuit(out, node);
    case 'Compare':
      return comparison(out, node);
    case 'IfExp': {
      const [otherwise, end] = [label(), label()];
      jumpUnless(out, node.test, otherwise);
      expression(out, node.body);
      out.jump(node, Op.Jump, end);
      out.place(otherwise);
      expression(out, node.orelse);
      return void out.place(end);
    }
    case 'NamedExpr':
      if (node.target.nodeType !== 'Name')
        throw out.source.invalid(node.target, ':= assigns only to a name.');
      expression(out, node.value);
      out.emit(node, Op.Copy, 1);
      return out.store(node, node.target.id);
    case 'Call':
      return callExpression(out, node);
    case 'Tuple':
      return tuple(out, node, node.elts);
    case 'List': {
      const starred = items(out, node.elts);
      return out.apply(
        node,
        starred.length,
        (_rt, operands) => new PyList(flattenStarred(operands, starred)),
      );
    }
    case 'Dict':
      return dict(out, node);
    case 'JoinedStr':
      return formattedString(out, node);
    case 'FormattedValue': {
      const conversion = node.conversion > 0 ? String.fromCharCode(node.conversion) : undefined;
      expression(out, node.value);
      optional(out, node.format_spec, node);
      return out.apply(node, 2, (rt, [value, spec]) =>
        formatField(rt, value, conversion, (spec ?? '') as string),
      );
    }
    case 'Lambda':
      return makeFunction(out, node);
    case 'ListComp':
    case 'DictComp':
    case 'GeneratorExp':
      return comprehension(out, node);
    case 'Yield':
      // Python would run that block when the generator is dropped.
      if (out.blocks.some(({ kind }) => kind === 'cleanup'))
        return out.unsupported(node, 'yield with finally');
      optional(out, node.value, node);
      out.emit(node, Op.Yield);
      return out.emit(node, Op.Constant, 0, null);
    case 'Starred':
      throw out.source.invalid(node, '* unpacks only inside a call, a list, a tuple or a subscript.');
    case 'Set':
    case 'SetComp':
      return out.unsupported(node, 'sets');
    case 'YieldFrom':
      return out.unsupported(node, 'yield from');
    case 'Await':
      return out.unsupported(node, 'await');
    case 'TemplateStr':
    case 'Interpolation':
      return out.unsupported(node, 'template strings');
  }
}

function constant(out: Emitter, node: ExprNode, value: Value | Unsupported): void {
  if (!(value instanceof Unsupported)) return out.emit(node, Op.Constant, 0, value);
  out.apply(node, 0, () => {
    throw value;
  });
}

function binaryOperation(out: Emitter, node: Node<'BinOp'>): void {
  const operator = BINARY_OPERATORS[node.op.nodeType];
  const literal = node.right.nodeType === 'Constant' && literalValue(node.right, out.source);
  expression(out, node.left);
  if (typeof literal === 'number' && literal < 2 ** 30)
    return out.emit(node, Op.BinaryWithInt, literal, operator);
  expression(out, node.right);
  out.emit(node, Op.Binary, 0, operator);
}

function unaryOperation(out: Emitter, node: Node<'UnaryOp'>): void {
  expression(out, node.operand);
  if (node.op.nodeType === 'Not') {
    out.emit(node.operand, Op.Truth);
    return out.apply(node, 1, (_rt, [holds]) => !holds);
  }
  const operator = UNARY_OPERATORS[node.op.nodeType];
  out.apply(node, 1, (rt, [value]) => unary(rt, operator, value));
}

/** Jumps with the top value if its truth settles the matter, and drops it otherwise. */
function settleEarly(out: Emitter, node: ExprNode, jump: Op, end: Label): void {
  out.emit(node, Op.Copy, 1);
  out.emit(node, Op.Truth);
  out.jump(node, jump, end);
  out.emit(node, Op.Pop);
}

function shortCircuit(out: Emitter, { op, values }: Node<'BoolOp'>): void {
  const end = label();
  values.forEach((value, i) => {
    expression(out, value);
    if (i < values.length - 1)
      settleEarly(out, value, op.nodeType === 'Or' ? Op.JumpIfTrue : Op.JumpIfFalse, end);
  });
  out.place(end);
}

function comparison(out: Emitter, node: Node<'Compare'>): void {
  const end = label();
  const middle = node.ops.length > 1 ? out.slot() : -1;
  expression(out, node.left);
  node.ops.forEach(({ nodeType }, i) => {
    const isLast = i === node.ops.length - 1;
    const operator = COMPARISONS[nodeType];
    expression(out, node.comparators[i]);
    if (!isLast) {
      out.emit(node, Op.Copy, 1);
      out.emit(node, Op.StoreLocal, middle);
    }
    out.emit(node, typeof operator === 'string' ? Op.Compare : Op.Apply, 2, operator);
    if (isLast) return;
    settleEarly(out, node, Op.JumpIfFalse, end);
    out.emit(node, Op.LoadLocal, middle);
  });
  out.place(end);
}

/** Pushes one operand per item, and says which are tuples to be flattened. */
function items(out: Emitter, nodes: readonly ExprNode[]): boolean[] {
  return nodes.map((node) => {
    expression(out, node.nodeType === 'Starred' ? node.value : node);
    if (node.nodeType === 'Starred') out.apply(node, 1, toTuple);
    return node.nodeType === 'Starred';
  });
}

export function tuple(out: Emitter, node: ExprNode, nodes: readonly ExprNode[]): void {
  const starred = items(out, nodes);
  if (!starred.includes(true)) return out.emit(node, Op.Tuple, nodes.length);
  out.apply(node, nodes.length, (_rt, operands) => new PyTuple(flattenStarred(operands, starred)));
}

function dict(out: Emitter, node: Node<'Dict'>): void {
  node.keys.forEach((key, i) => {
    optional(out, key, node);
    expression(out, node.values[i]);
  });
  out.apply(node, node.keys.length * 2, (_rt, operands) => {
    const entries = node.keys.flatMap((key, i) =>
      key ? [[operands[2 * i], operands[2 * i + 1]] as const] : requireDict(operands[2 * i + 1]).entries(),
    );
    return new PyDict(entries);
  });
}

function callExpression(out: Emitter, node: Node<'Call'>): void {
  expression(out, node.func);
  const starred = items(out, node.args);
  if (node.keywords.length === 0 && !starred.includes(true)) return out.emit(node, Op.Call, starred.length);
  const names = node.keywords.map(({ arg }) => arg);
  node.keywords.forEach((keyword, i) => {
    if (keyword.arg && names.indexOf(keyword.arg) < i) {
      throw out.source.invalid(keyword, `This call gives '${keyword.arg}' twice.`);
    }
    expression(out, keyword.value);
  });
  out.apply(node, 1 + starred.length + names.length, (rt, [callee, ...operands]) => {
    const keywords = gatherKeywords(names, operands.splice(starred.length));
    return call(rt, callee, flattenStarred(operands, starred), keywords.size > 0 ? keywords : undefined);
  });
}

function formattedString(out: Emitter, node: Node<'JoinedStr'>): void {
  for (const part of node.values) {
    if (part.nodeType === 'Constant') constant(out, part, stringValue(part, out.source));
    else expression(out, part);
  }
  out.apply(node, node.values.length, (_rt, parts) => joinText(parts as string[], ''));
}
