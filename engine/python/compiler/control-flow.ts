import type { ASTNode, ExceptHandler, ExprNode, StmtNode } from 'py-ast';
import { catches, raise } from '../exceptions';
import { type Action, type Label, Op } from '../execution/code';
import type { Caught } from '../execution/frame';
import { iterate } from '../protocols';
import type { Node } from '../syntax/source';
import { type Emitter, label } from './emitter';
import { expression, jumpUnless, optional } from './expressions';
import { statements } from './statements';
import { assign } from './targets';

export function ifStatement(out: Emitter, node: Node<'If'>): void {
  const [otherwise, end] = [label(), label()];
  jumpUnless(out, node.test, otherwise);
  statements(out, node.body);
  out.jump(node, Op.Jump, end);
  out.place(otherwise);
  statements(out, node.orelse);
  out.place(end);
}

/** Loops over the value on the stack. `body` is given the label that skips to the next item. */
export function loopOver(out: Emitter, iter: ExprNode, target: ExprNode, body: (next: Label) => void): void {
  const [next, exhausted] = [label(), label()];
  const iterator = out.slot();
  out.apply(iter, 1, (rt, [iterable]) => iterate(rt, iterable));
  out.emit(iter, Op.StoreLocal, iterator);
  const top = out.place(label());
  out.emit(iter, Op.Next, iterator);
  out.jump(iter, Op.JumpIfExhausted, exhausted);
  assign(out, target);
  body(next);
  out.place(next);
  out.jump(iter, Op.Repeat, top);
  out.place(exhausted);
}

export function loop(out: Emitter, node: Node<'For' | 'While'>): void {
  const end = label();
  const body = (next: Label): void =>
    out.within([...out.blocks, { kind: 'loop', next, end }], out.handler, () => statements(out, node.body));
  if (node.nodeType === 'For') {
    expression(out, node.iter);
    loopOver(out, node.iter, node.target, body);
  } else {
    const [top, next, otherwise] = [out.place(label()), label(), label()];
    jumpUnless(out, node.test, otherwise);
    body(next);
    out.place(next);
    out.jump(node.test, Op.Repeat, top);
    out.place(otherwise);
  }
  statements(out, node.orelse);
  out.place(end);
}

/** Emits the `finally` blocks of all but the outermost `kept` enclosing statements. */
function unwind(out: Emitter, kept: number): void {
  const { blocks } = out;
  for (let level = blocks.length - 1; level >= kept; level--) {
    const block = blocks[level];
    if (block.kind === 'cleanup') out.within(blocks.slice(0, level), block.outerHandler, block.emit);
  }
}

export function leaveLoop(out: Emitter, node: Node<'Break' | 'Continue'>): void {
  const level = out.blocks.findLastIndex(({ kind }) => kind === 'loop');
  const block = out.blocks[level];
  if (block?.kind !== 'loop')
    throw out.source.invalid(node, `\`${node.nodeType.toLowerCase()}\` belongs in a loop.`);
  unwind(out, level + 1);
  out.jump(node, Op.Jump, node.nodeType === 'Break' ? block.end : block.next);
}

export function returnStatement(out: Emitter, node: Node<'Return'>): void {
  if (out.scope.kind === 'module') throw out.source.invalid(node, '`return` belongs in a function.');
  if (out.scope.isGenerator && node.value) return out.unsupported(node, 'returning a value from a generator');
  optional(out, node.value, node);
  if (out.blocks.some(({ kind }) => kind === 'cleanup')) {
    const result = out.slot();
    out.emit(node, Op.StoreLocal, result);
    unwind(out, 0);
    out.emit(node, Op.LoadLocal, result);
  }
  out.emit(node, Op.Return);
}

const rethrow: Action = (_rt, [caught]) => {
  throw (caught as Caught).error;
};

function reraise(out: Emitter, node: ASTNode, caughtSlot: number): void {
  out.emit(node, Op.LoadLocal, caughtSlot);
  out.apply(node, 1, rethrow);
}

export function raiseStatement(out: Emitter, node: Node<'Raise'>): void {
  if (node.exc) {
    expression(out, node.exc);
    optional(out, node.cause, node);
    return out.apply(node, 2, (rt, [exception]) => raise(rt, exception));
  }
  const block = out.blocks.findLast((candidate) => candidate.kind === 'handling');
  if (block) reraise(out, node, block.caughtSlot);
  else out.unsupported(node, 'a bare raise outside except');
}

/** Runs `cleanup` however `body` ends. */
function protect(out: Emitter, node: ASTNode, body: () => void, cleanup: () => void): void {
  const [failed, end] = [label(), label()];
  const caughtSlot = out.slot();
  out.within([...out.blocks, { kind: 'cleanup', outerHandler: out.handler, emit: cleanup }], failed, body);
  cleanup();
  out.jump(node, Op.Jump, end);
  out.place(failed);
  out.emit(node, Op.StoreLocal, caughtSlot);
  out.within([...out.blocks, { kind: 'handling', caughtSlot }], out.handler, cleanup);
  reraise(out, node, caughtSlot);
  out.place(end);
}

export function tryStatement(out: Emitter, node: Node<'Try'>): void {
  const run = (body: StmtNode[]) => () => statements(out, body);
  const body = node.handlers.length > 0 ? () => tryExcept(out, node) : run(node.body);
  if (node.finalbody.length > 0) protect(out, node, body, run(node.finalbody));
  else body();
}

function tryExcept(out: Emitter, node: Node<'Try'>): void {
  const [failed, end] = [label(), label()];
  const caughtSlot = out.slot();
  out.within(out.blocks, failed, () => statements(out, node.body));
  statements(out, node.orelse);
  out.jump(node, Op.Jump, end);
  out.place(failed);
  out.emit(node, Op.StoreLocal, caughtSlot);
  out.within([...out.blocks, { kind: 'handling', caughtSlot }], out.handler, () => {
    for (const clause of node.handlers) exceptClause(out, clause, caughtSlot, end);
  });
  reraise(out, node, caughtSlot);
  out.place(end);
}

function exceptClause(out: Emitter, clause: ExceptHandler, caughtSlot: number, end: Label): void {
  const { type, name, body } = clause;
  const next = label();
  if (type) {
    expression(out, type);
    out.apply(type, 1, (_rt, [classes], { slots }) =>
      catches(classes, (slots[caughtSlot] as Caught).exception),
    );
    out.jump(type, Op.JumpIfFalse, next);
  }
  if (name) {
    out.apply(clause, 0, (_rt, _, { slots }) => (slots[caughtSlot] as Caught).exception);
    out.store(clause, name);
    const forget = (): void => {
      out.emit(clause, Op.Constant, 0, null);
      out.store(clause, name);
      out.delete(clause, name);
    };
    protect(out, clause, () => statements(out, body), forget);
  } else {
    statements(out, body);
  }
  out.jump(clause, Op.Jump, end);
  out.place(next);
}
