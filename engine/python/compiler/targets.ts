import type { ExprNode } from 'py-ast';
import { setAttribute } from '../attributes';
import { Op } from '../execution/code';
import { unpack } from '../execution/unpacking';
import type { SubscriptSite } from '../object';
import { deleteItem, getAttribute } from '../protocols';
import type { Node } from '../syntax/source';
import type { Emitter } from './emitter';
import { BINARY_OPERATORS, expression, tuple } from './expressions';

/** The first request for a node's site decides its `role`. */
export function subscriptSite(
  { source, unit }: Emitter,
  node: Node<'Subscript'>,
  role: Pick<SubscriptSite, 'value' | 'operator' | 'assignedTo'> = {},
): SubscriptSite {
  const terms = node.slice.nodeType === 'Tuple' ? node.slice.elts : [];
  const site = unit.sites.get(node) ?? {
    whole: source.snippet(node),
    target: source.snippet(node.value),
    index: source.snippet(node.slice),
    terms: terms.some(({ nodeType }) => nodeType === 'Starred')
      ? []
      : terms.map((term) => source.snippet(term)),
    value: role.value,
    operator: role.operator,
    assignedTo: role.assignedTo,
  };
  unit.sites.set(node, site);
  return site;
}

export function subscriptOperands(out: Emitter, { value, slice }: Node<'Subscript'>): void {
  expression(out, value);
  if (slice.nodeType === 'Starred') tuple(out, slice, [slice]);
  else expression(out, slice);
}

function notATarget(out: Emitter, node: ExprNode): Error {
  return out.source.invalid(node, 'Only a name, a subscript or an attribute can stand here.');
}

/** Pops the top value into `target`. `origin` is the code that made the value, where there is any. */
export function assign(out: Emitter, target: ExprNode, origin?: ExprNode): void {
  switch (target.nodeType) {
    case 'Name':
      return out.store(target, target.id);
    case 'Subscript':
      subscriptOperands(out, target);
      out.emit(
        target,
        Op.SetItem,
        0,
        subscriptSite(out, target, { value: origin && out.source.snippet(origin) }),
      );
      return out.emit(target, Op.Pop);
    case 'Attribute':
      expression(out, target.value);
      return out.perform(target, 2, (rt, [value, owner]) => setAttribute(rt, owner, target.attr, value));
    case 'Tuple':
    case 'List':
      return assignEach(out, target, origin);
    default:
      throw notATarget(out, target);
  }
}

function assignEach(out: Emitter, node: Node<'Tuple' | 'List'>, origin?: ExprNode): void {
  const isStarred = ({ nodeType }: ExprNode): boolean => nodeType === 'Starred';
  const targets = node.elts;
  const star = targets.findIndex(isStarred);
  if (star !== targets.findLastIndex(isStarred))
    throw out.source.invalid(node, 'Only one target can have a *.');
  out.apply(node, 1, (rt, [iterable]) => unpack(rt, iterable, targets.length, star));
  out.emit(node, Op.Spread);
  const paired =
    origin?.nodeType === 'Tuple' && ![...targets, ...origin.elts].some(isStarred) ? origin.elts : [];
  targets.forEach((target, i) =>
    assign(out, target.nodeType === 'Starred' ? target.value : target, paired[i]),
  );
}

export function augmentedAssign(out: Emitter, node: Node<'AugAssign'>): void {
  const { target, value } = node;
  const operator = BINARY_OPERATORS[node.op.nodeType];
  if (target.nodeType === 'Subscript') {
    const site = subscriptSite(out, target, { value: out.source.snippet(value), operator });
    subscriptOperands(out, target);
    out.emit(node, Op.Copy, 2);
    out.emit(target, Op.GetItem, 0, site);
    expression(out, value);
    out.emit(node, Op.Copy, 2);
    out.emit(node, Op.InPlace, 0, operator);
    out.emit(target, Op.UpdateItem, 0, site);
    return out.emit(node, Op.Pop);
  }
  if (target.nodeType === 'Attribute') {
    expression(out, target.value);
    out.emit(node, Op.Copy, 1);
    out.apply(target, 1, (rt, [owner]) => getAttribute(rt, owner, target.attr));
    expression(out, value);
    out.emit(node, Op.InPlace, 0, operator);
    return out.perform(target, 2, (rt, [owner, result]) => setAttribute(rt, owner, target.attr, result));
  }
  if (target.nodeType !== 'Name') throw notATarget(out, target);
  out.load(target, target.id);
  expression(out, value);
  out.emit(node, Op.InPlace, 0, operator);
  out.store(target, target.id);
}

export function deleteTarget(out: Emitter, target: ExprNode): void {
  switch (target.nodeType) {
    case 'Name':
      return out.delete(target, target.id);
    case 'Subscript':
      subscriptOperands(out, target);
      return out.perform(target, 2, (rt, [container, index]) => deleteItem(rt, container, index));
    case 'Tuple':
    case 'List':
      return target.elts.forEach((item) => deleteTarget(out, item));
    case 'Attribute':
      return out.unsupported(target, 'deleting attributes');
    default:
      throw notATarget(out, target);
  }
}
