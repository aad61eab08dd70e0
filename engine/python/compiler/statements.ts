import type { ExprNode, StmtNode } from 'py-ast';
import { exceptionType, PyException, raise } from '../exceptions';
import { type Code, Op } from '../execution/code';
import { importMember, importModule } from '../modules/imports';
import { timeMagic } from '../modules/timeit';
import type { Syntax } from '../syntax/parse';
import type { Node, Source } from '../syntax/source';
import { ifStatement, leaveLoop, loop, raiseStatement, returnStatement, tryStatement } from './control-flow';
import { Emitter, label } from './emitter';
import { expression } from './expressions';
import { makeFunction } from './functions';
import { Scopes } from './scope';
import { assign, augmentedAssign, deleteTarget, subscriptSite } from './targets';

/** The code returns the value of a closing expression, unless a `;` hides it as in Jupyter. */
export function compileModule(syntax: Syntax, source: Source): Code {
  const { body } = syntax;
  const scopes = new Scopes(body, source);
  const out = new Emitter({ ...syntax, source, scopes, sites: new Map() }, scopes.module);
  const last = body.at(-1);
  const isShown = last?.nodeType === 'Expr' && !/^\s*;/.test(source.text.slice(source.span(last).end));
  const end = last ?? { nodeType: 'Pass', lineno: 1, col_offset: 0, end_lineno: 1, end_col_offset: 0 };
  statements(out, isShown ? body.slice(0, -1) : body);
  if (isShown) observed(out, last, last.value);
  else out.emit(end, Op.Constant, 0, null);
  out.emit(end, Op.Return);
  return out.finish('<module>');
}

export function statements(out: Emitter, body: readonly StmtNode[]): void {
  for (const node of body) statement(out, node);
}

function statement(out: Emitter, node: StmtNode): void {
  switch (node.nodeType) {
    case 'Expr':
      observed(out, node, node.value);
      return out.emit(node, Op.Pop);
    case 'Assign':
      return assignment(out, node, node.targets, node.value);
    case 'AnnAssign':
      return node.value && assignment(out, node, [node.target], node.value);
    case 'AugAssign':
      return augmentedAssign(out, node);
    case 'Delete':
      return node.targets.forEach((target) => deleteTarget(out, target));
    case 'If':
      return ifStatement(out, node);
    case 'For':
    case 'While':
      return loop(out, node);
    case 'Break':
    case 'Continue':
      return leaveLoop(out, node);
    case 'Return':
      return returnStatement(out, node);
    case 'Raise':
      return raiseStatement(out, node);
    case 'Try':
      return tryStatement(out, node);
    case 'Assert':
      return assertion(out, node);
    case 'FunctionDef':
      return definition(out, node);
    case 'Import':
      return node.names.forEach(({ name, asname }) => {
        const [root] = name.split('.');
        const isGuarded = out.handler !== undefined;
        out.apply(node, 0, (rt) => importModule(rt, asname ? name : root, isGuarded));
        out.store(node, asname ?? root);
      });
    case 'ImportFrom':
      return importFrom(out, node);
    case 'Global':
    case 'Nonlocal':
    case 'Pass':
    case 'Comment':
      return;
    case 'ClassDef':
      return out.unsupported(node, 'classes');
    case 'With':
      return out.unsupported(node, 'with statements');
    case 'Match':
      return out.unsupported(node, 'match statements');
    case 'TypeAlias':
      return out.unsupported(node, 'type aliases');
    case 'TryStar':
      return out.unsupported(node, 'except*');
    case 'AsyncFor':
    case 'AsyncFunctionDef':
    case 'AsyncWith':
      return out.unsupported(node, 'async');
  }
}

/** Pushes the value, and shows it to the host if the statement runs only once. */
function observed(out: Emitter, node: StmtNode, value: ExprNode): void {
  expression(out, value);
  if (out.scope.kind !== 'module' || out.blocks.some(({ kind }) => kind === 'loop')) return;
  const span = out.source.span(node);
  const site = out.unit.sites.get(value);
  out.apply(node, 1, (rt, [result]) => {
    rt.host.observe?.(span, result, site);
    return result;
  });
}

function assignment(out: Emitter, node: StmtNode, targets: ExprNode[], value: ExprNode): void {
  const named = targets.find((target) => target.nodeType === 'Name');
  if (named && value.nodeType === 'Subscript') subscriptSite(out, value, { assignedTo: named.id });
  if (named) observed(out, node, value);
  else expression(out, value);
  targets.forEach((target, i) => {
    if (i < targets.length - 1) out.emit(node, Op.Copy, 1);
    assign(out, target, value);
  });
}

function assertion(out: Emitter, node: Node<'Assert'>): void {
  const end = label();
  expression(out, node.test);
  out.emit(node.test, Op.Truth);
  out.jump(node, Op.JumpIfTrue, end);
  if (node.msg) expression(out, node.msg);
  out.apply(node.test, node.msg ? 1 : 0, (rt, args) =>
    raise(rt, new PyException(exceptionType('AssertionError'), args)),
  );
  out.place(end);
}

function definition(out: Emitter, node: Node<'FunctionDef'>): void {
  const timing = out.unit.timings.get(out.source.span(node).start);
  for (const decorator of node.decorator_list) expression(out, decorator);
  makeFunction(out, node);
  if (timing) return out.perform(node, 1, (rt, [subject]) => timeMagic(rt, subject, timing));
  for (const decorator of node.decorator_list.toReversed()) out.emit(decorator, Op.Call, 1);
  out.store(node, node.name);
}

function importFrom(out: Emitter, node: Node<'ImportFrom'>): void {
  const { module, names, level } = node;
  if (!module || level) return out.unsupported(node, 'relative imports');
  if (module === '__future__') return;
  for (const { name, asname } of names) {
    // The names that are not built would go missing, and a built-in such as `sum` would answer for them.
    if (name === '*') return out.unsupported(node, 'import *');
    out.apply(node, 0, (rt) => importMember(rt, module, name));
    out.store(node, asname ?? name);
  }
}
