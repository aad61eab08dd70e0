import { compareReals, intArithmetic } from '../arithmetic';
import type { BinaryOperator, Comparison, Runtime, SubscriptSite, Value } from '../object';
import { binary, compare } from '../operators';
import { call, getItem, type PyIterator, setItem, truth } from '../protocols';
import { PyTuple } from '../sequence';
import { isTask, type Outcome } from '../task';
import { type Action, type Label, Op } from './code';
import { type Cell, Frame, NativeFrame } from './frame';
import { PyFunction } from './function';
import { type GlobalName, unboundVariable } from './names';

export const PAUSED = Symbol('paused');

/** A literal is several times quicker than `slice`. */
function operands(stack: Value[], first: number, count: number): Value[] {
  if (count === 1) return [stack[first]];
  if (count === 2) return [stack[first], stack[first + 1]];
  if (count === 3) return [stack[first], stack[first + 1], stack[first + 2]];
  return stack.slice(first, first + count);
}

function suspend<T>(frame: Frame, depth: number, reach: number, awaited: T): T {
  frame.depth = depth;
  frame.reach = reach;
  frame.awaitsValue = true;
  return awaited;
}

/** Runs a frame until it returns or yields a value, needs another frame's result, or is due to pause. */
export function advance(rt: Runtime, frame: Frame): Value | Frame | NativeFrame | typeof PAUSED {
  const { code, globals, slots } = frame;
  const { instructions } = code;
  const stack = frame.stack as Value[];
  let { position, depth } = frame;
  for (;;) {
    const { op, count, detail } = instructions[position++];
    const reach = depth;
    let outcome: Outcome<Value | undefined | void>;
    frame.position = position;
    // Only literal cases compile to a jump table. The type checker ties each to its name.
    switch (op) {
      case 0 satisfies Op.Constant:
        stack[depth++] = detail as Value;
        continue;
      case 1 satisfies Op.LoadLocal: {
        const value = slots[count];
        if (value === undefined) throw unboundVariable(detail as string, true);
        stack[depth++] = value;
        continue;
      }
      case 2 satisfies Op.StoreLocal:
        slots[count] = stack[--depth];
        continue;
      case 3 satisfies Op.LoadCell: {
        const { value } = slots[count] as Cell;
        if (value === undefined) throw unboundVariable(detail as string, code.cellSlots.includes(count));
        stack[depth++] = value;
        continue;
      }
      case 4 satisfies Op.StoreCell: {
        const cell = slots[count] as Cell;
        rt.journal.touch(cell);
        cell.value = stack[--depth];
        continue;
      }
      case 5 satisfies Op.LoadGlobal:
        stack[depth++] = (detail as GlobalName).load(rt, globals);
        continue;
      case 6 satisfies Op.StoreGlobal:
        (detail as GlobalName).store(rt, globals, stack[--depth]);
        continue;
      case 7 satisfies Op.Pop:
        depth--;
        continue;
      case 8 satisfies Op.Copy:
        for (let i = reach - count; i < reach; i++) stack[depth++] = stack[i];
        continue;
      case 9 satisfies Op.Spread: {
        const { items } = stack[--depth] as PyTuple;
        for (let i = items.length - 1; i >= 0; i--) stack[depth++] = items[i];
        continue;
      }
      case 10 satisfies Op.Tuple:
        depth -= count;
        stack[depth] = new PyTuple(operands(stack, depth, count));
        depth++;
        continue;
      case 11 satisfies Op.Jump:
        position = (detail as Label).position;
        continue;
      case 12 satisfies Op.Repeat:
        position = (detail as Label).position;
        if (!rt.shouldPause()) continue;
        frame.position = position;
        frame.depth = frame.reach = depth;
        return PAUSED;
      case 13 satisfies Op.JumpIfTrue:
        if (stack[--depth] === true) position = (detail as Label).position;
        continue;
      case 14 satisfies Op.JumpIfFalse:
        if (stack[--depth] === false) position = (detail as Label).position;
        continue;
      case 15 satisfies Op.JumpIfExhausted:
        if (stack[depth - 1] !== undefined) continue;
        depth--;
        position = (detail as Label).position;
        continue;
      case 16 satisfies Op.Truth:
        if (typeof stack[depth - 1] === 'boolean') continue;
        outcome = truth(rt, stack[--depth]);
        break;
      case 17 satisfies Op.Next:
        outcome = (slots[count] as PyIterator).next(rt);
        if (typeof outcome !== 'number') break;
        stack[depth++] = outcome;
        position++;
        continue;
      case 18 satisfies Op.Binary:
      case 19 satisfies Op.BinaryWithInt:
      case 20 satisfies Op.InPlace: {
        const b = op === (19 satisfies Op.BinaryWithInt) ? count : stack[--depth];
        const a = stack[--depth];
        const operator = detail as BinaryOperator;
        if (typeof a === 'number' && typeof b === 'number' && operator !== '@') {
          stack[depth++] = intArithmetic(operator, a, b) as Value;
          continue;
        }
        outcome = binary(rt, operator, a, b, op === (20 satisfies Op.InPlace));
        break;
      }
      case 21 satisfies Op.Compare: {
        const b = stack[--depth];
        const a = stack[--depth];
        const operator = detail as Comparison;
        const areInts = typeof a === 'number' && typeof b === 'number';
        outcome = areInts ? compareReals(operator, a, b) : compare(rt, operator, a, b);
        break;
      }
      case 22 satisfies Op.GetItem:
        depth -= 2;
        outcome = getItem(rt, stack[depth], stack[depth + 1], detail as SubscriptSite);
        break;
      case 23 satisfies Op.SetItem:
        depth -= 3;
        outcome = setItem(rt, stack[depth + 1], stack[depth + 2], stack[depth], detail as SubscriptSite);
        if (outcome) break;
        position++;
        continue;
      case 24 satisfies Op.UpdateItem: {
        depth -= 5;
        const site = detail as SubscriptSite;
        outcome = setItem(rt, stack[depth], stack[depth + 1], stack[depth + 4], site, stack[depth + 3]);
        if (outcome) break;
        position++;
        continue;
      }
      case 25 satisfies Op.Call: {
        depth -= count + 1;
        const callee = stack[depth];
        const args = operands(stack, depth + 1, count);
        const entered = callee instanceof PyFunction ? callee.enter(args) : call(rt, callee, args);
        if (entered instanceof Frame) return suspend(frame, depth, reach, entered);
        outcome = entered;
        break;
      }
      case 26 satisfies Op.Apply:
        depth -= count;
        outcome = (detail as Action)(rt, operands(stack, depth, count), frame);
        break;
      case 27 satisfies Op.Yield:
      case 28 satisfies Op.Return:
        frame.finished = op === Op.Return;
        frame.depth = frame.reach = --depth;
        return stack[depth];
    }
    if (isTask(outcome)) return suspend(frame, depth, reach, new NativeFrame(outcome));
    stack[depth++] = outcome as Value;
  }
}
