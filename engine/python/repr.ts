import { DictView, PyDict } from './dict';
import { intRepr } from './int';
import { checkTextLength } from './limits';
import { PyObject, PyType, type Runtime, type Value } from './object';
import { collect } from './protocols';
import { PySlice } from './range';
import { PyList, PySequence } from './sequence';
import { isTask, type Outcome, type Task } from './task';
import { textRepr } from './text';
import { qualifiedName } from './types';

export function str(rt: Runtime, value: Value): Outcome<string> {
  if (typeof value === 'string') return value;
  return value instanceof PyObject && value.str ? value.str(rt) : repr(rt, value);
}

export function repr(rt: Runtime, value: Value): Outcome<string> {
  return describe(rt, value, []);
}

/** `enclosing` lists the containers being printed, so that one which holds itself ends in `...`. */
function describe(rt: Runtime, value: Value, enclosing: Value[]): Outcome<string> {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'string') return textRepr(value);
  if (typeof value !== 'object') return intRepr(value);
  if (value.repr) return value.repr(rt);
  if (value instanceof PyType) return `<class '${qualifiedName(value)}'>`;
  if (
    value instanceof PySequence ||
    value instanceof PyDict ||
    value instanceof PySlice ||
    value instanceof DictView
  ) {
    return describeContainer(rt, value, enclosing);
  }
  return `<${qualifiedName(value.type)} object>`;
}

type Container = PySequence | PyDict | PySlice | DictView;

function brackets(container: Container): [string, string] {
  if (container instanceof PyList) return ['[', ']'];
  if (container instanceof PyDict) return ['{', '}'];
  if (container instanceof PySlice) return ['slice(', ')'];
  return container instanceof DictView ? [`${container.type.name}([`, '])'] : ['(', ')'];
}

function* describeContainer(rt: Runtime, container: Container, enclosing: Value[]): Task<string> {
  const [open, close] = brackets(container);
  if (enclosing.includes(container)) return `${open}...${close}`;
  const isDict = container instanceof PyDict;
  const items = isDict
    ? container.entries().flat()
    : yield* collect(rt, container instanceof PySlice ? container.parts() : container);
  let text = '';
  enclosing.push(container);
  for (const [i, item] of items.entries()) {
    if (rt.shouldPause()) yield rt.pause();
    if (i > 0) text += isDict && i % 2 === 1 ? ': ' : ', ';
    const part = describe(rt, item, enclosing);
    text += isTask(part) ? yield* part : part;
    checkTextLength(text.length);
  }
  enclosing.pop();
  return `${open}${text}${open === '(' && items.length === 1 ? ',' : ''}${close}`;
}
