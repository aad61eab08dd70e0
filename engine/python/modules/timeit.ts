import { compile } from '../compile';
import { PyDict } from '../dict';
import { PyError } from '../errors';
import { PyFunction } from '../execution/function';
import { formatFloat } from '../formatting/numbers';
import { PyModule } from '../module';
import { type Arguments, native } from '../native';
import type { Int, Runtime, Value } from '../object';
import { callTarget, requireIndex } from '../protocols';
import { REAL_ATTRIBUTES } from '../real-names';
import { PyFloat } from '../scalars';
import { PyList } from '../sequence';
import type { TimingOptions } from '../syntax/parse';
import { settle, type Task } from '../task';
import { counted } from '../text';

/** Reads after the device has caught up, so that queued work is not mistaken for finished work. */
function clock(name: string, milliseconds: () => number): Value {
  return native(name, '', function* (rt) {
    yield* rt.host.finishWork();
    return new PyFloat(milliseconds() / 1000);
  });
}

const timer = clock('perf_counter', () => performance.now());

function codeFor(subject: Value, name: string, indent: string): string {
  if (callTarget(subject)) return `${indent}${name}()`;
  if (typeof subject !== 'string')
    throw new PyError('ValueError', 'timeit takes a function or a string of code.');
  return `${indent}${subject.replaceAll('\n', `\n${indent}`)}\n${indent}pass`;
}

/** Gives a function that times so many runs of `subject`, in seconds. */
function* stopwatch(
  rt: Runtime,
  subject: Value,
  setup: Value = 'pass',
  globals: Value = null,
): Task<(loops: Int) => Task<number>> {
  const source = `def _timed(_subject, _setup, _timer, _loops):
${codeFor(setup, '_setup', ' ')}
 _start = _timer()
 for _turn in range(_loops):
${codeFor(subject, '_subject', '  ')}
 return _timer() - _start
_timed`;
  if (globals !== null && !(globals instanceof PyDict))
    throw new PyError('TypeError', 'globals must be a dict.');
  const namespace = globals ?? new PyDict();
  const timed = yield* rt.invoke(new PyFunction(compile(source, 'timeit'), namespace, [], []), []);
  yield* settle(namespace.deleteItem(rt, '_timed'));
  rt.hold([timed]);
  return function* (loops) {
    const { tracing } = rt;
    rt.tracing = false;
    try {
      return ((yield* rt.invoke(timed, [subject, setup, timer, loops])) as PyFloat).value;
    } finally {
      rt.tracing = tracing;
    }
  };
}

function* measure(
  rt: Runtime,
  [subject = 'pass', setup, , repeat = 5, number = 1e6, globals]: Arguments,
): Task<PyList> {
  const time = yield* stopwatch(rt, subject, setup, globals);
  const [runs, loops] = [yield* settle(requireIndex(rt, repeat)), yield* settle(requireIndex(rt, number))];
  const seconds = new PyList([]);
  for (let run = 0; run < runs; run++) seconds.append(rt, new PyFloat(yield* time(loops)));
  return seconds;
}

export const timeitModule = new PyModule(
  'timeit',
  {
    default_timer: timer,
    repeat: native('repeat', 'stmt?, setup?, timer!, repeat?, number?, globals?', measure),
    timeit: native('timeit', 'stmt?, setup?, timer!, number?, globals?', function* (rt, args) {
      return (yield* measure(rt, [args[0], args[1], null, 1, args[3], args[4]])).items[0];
    }),
  },
  REAL_ATTRIBUTES.timeit,
);

export const timeModule = new PyModule('time', { perf_counter: timer, time: clock('time', Date.now) });

function duration(seconds: number): string {
  const scale = Math.min(3, Math.max(0, -Math.floor(Math.log10(seconds * 1.0005) / 3)));
  return `${formatFloat(seconds * 1000 ** scale, 'g', 3)} ${['s', 'ms', 'µs', 'ns'][scale]}`;
}

/** A tenth of IPython's, since a cell is timed again whenever it is edited. */
const MIN_RUN_SECONDS = 0.02;

export function* timeMagic(rt: Runtime, subject: Value, { loops, runs = 7 }: TimingOptions): Task<void> {
  const time = yield* stopwatch(rt, subject);
  if (!loops) for (loops = 1; (yield* time(loops)) < MIN_RUN_SECONDS;) loops *= 10;
  const times: number[] = [];
  while (times.length < runs) times.push((yield* time(loops)) / loops);
  const average = (values: number[]): number => values.reduce((sum, value) => sum + value) / runs;
  const mean = average(times);
  const deviation = Math.sqrt(average(times.map((seconds) => (seconds - mean) ** 2)));
  const method = `mean ± std. dev. of ${counted(runs, 'run')}, ${counted(loops, 'loop')} each`;
  rt.host.print(`${duration(mean)} ± ${duration(deviation)} per loop (${method})\n`);
}
