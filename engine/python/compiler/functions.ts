import type { Arguments, ASTNode, ExprNode } from 'py-ast';
import { PyDict } from '../dict';
import { Op } from '../execution/code';
import type { Cell } from '../execution/frame';
import { PyFunction } from '../execution/function';
import { iterate } from '../protocols';
import { PyList } from '../sequence';
import type { Parameter } from '../signature';
import type { Node } from '../syntax/source';
import { loopOver } from './control-flow';
import { Emitter } from './emitter';
import { expression, jumpUnless } from './expressions';
import { type Comprehension, parametersOf } from './scope';
import { statements } from './statements';

/** The default of each parameter, where it has one. */
function defaultsOf(args: Arguments): (ExprNode | null | undefined)[] {
  const positionalCount = args.posonlyargs.length + args.args.length;
  return parametersOf(args).map((parameter, slot) =>
    slot < positionalCount
      ? args.defaults[slot - positionalCount + args.defaults.length]
      : args.kw_defaults[args.kwonlyargs.indexOf(parameter)],
  );
}

function signatureOf(args: Arguments): Parameter[] {
  const defaults = defaultsOf(args);
  return parametersOf(args).map((parameter, slot) => {
    let kind: Parameter['kind'] = args.posonlyargs.includes(parameter) ? 'positional' : 'either';
    if (args.kwonlyargs.includes(parameter)) kind = 'keyword';
    if (parameter === args.vararg) kind = 'extraPositional';
    if (parameter === args.kwarg) kind = 'extraKeywords';
    return { name: parameter.arg, kind, optional: Boolean(defaults[slot]) };
  });
}

function instantiate(
  out: Emitter,
  node: ASTNode,
  inner: Emitter,
  name: string,
  defaults: (ExprNode | null | undefined)[] = [],
): void {
  const code = inner.finish(name);
  const closureSlots = inner.closureNames.map((shared) => out.slot(shared));
  for (const value of defaults) {
    if (value) expression(out, value);
    else out.emit(node, Op.Constant, 0, undefined);
  }
  out.apply(node, defaults.length, (_rt, values, { globals, slots }) => {
    const closure = closureSlots.map((slot) => slots[slot] as Cell);
    return new PyFunction(code, globals, values, closure);
  });
}

/** Pushes the function. Annotations are not evaluated. */
export function makeFunction(out: Emitter, node: Node<'FunctionDef' | 'Lambda'>): void {
  const inner = new Emitter(out.unit, out.unit.scopes.of(node), signatureOf(node.args));
  if (node.nodeType === 'Lambda') {
    expression(inner, node.body);
  } else {
    statements(inner, node.body);
    inner.emit(node, Op.Constant, 0, null);
  }
  inner.emit(node, Op.Return);
  instantiate(out, node, inner, node.nodeType === 'Lambda' ? '<lambda>' : node.name, defaultsOf(node.args));
}

const COMPREHENSION_NAMES = { ListComp: '<listcomp>', DictComp: '<dictcomp>', GeneratorExp: '<genexpr>' };

/** A function of the outermost iterator, called at once. */
export function comprehension(out: Emitter, node: Exclude<Comprehension, Node<'SetComp'>>): void {
  const { nodeType, generators } = node;
  if (generators.some(({ is_async }) => is_async)) return out.unsupported(node, 'async');
  const parameter: Parameter = { name: '.iterator', kind: 'positional', optional: false };
  const inner = new Emitter(out.unit, out.unit.scopes.of(node), [parameter]);

  // The list or dict waits at the bottom of the stack.
  function produce(): void {
    if (node.nodeType === 'GeneratorExp') {
      expression(inner, node.elt);
      return inner.emit(node, Op.Yield);
    }
    inner.emit(node, Op.Copy, 1);
    if (node.nodeType === 'ListComp') {
      expression(inner, node.elt);
      return inner.perform(node, 2, (rt, [list, item]) => (list as PyList).append(rt, item));
    }
    expression(inner, node.key);
    expression(inner, node.value);
    inner.perform(node.key, 3, (rt, [dict, key, value]) => (dict as PyDict).setItem(rt, key, value));
  }

  function nest(level: number): void {
    if (level === generators.length) return produce();
    const { target, iter, ifs } = generators[level];
    if (level === 0) inner.emit(iter, Op.LoadLocal, inner.slot(parameter.name));
    else expression(inner, iter);
    loopOver(inner, iter, target, (next) => {
      for (const test of ifs) jumpUnless(inner, test, next);
      nest(level + 1);
    });
  }

  inner.apply(node, 0, () => (nodeType === 'DictComp' ? new PyDict() : new PyList([])));
  nest(0);
  inner.emit(node, Op.Return);
  instantiate(out, node, inner, COMPREHENSION_NAMES[nodeType]);
  expression(out, generators[0].iter);
  out.apply(generators[0].iter, 1, (rt, [iterable]) => iterate(rt, iterable));
  out.emit(node, Op.Call, 1);
}
