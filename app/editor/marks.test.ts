import { expect, test } from 'vitest';
import { operationsOf } from '../state/outcome';
import { reportOn } from '../state/test-reports';
import { marksOf } from './marks';

const outcome = (report, drawn = report) => ({ report, drawn, life: 1 });
const texts = (source, ranges) => ranges.map(({ start, end }) => source.slice(start, end));
const good = reportOn('a = v[1]  # one\nb = x[0, 1:3]', {
  ran: ['v[1]', 'x[0, 1:3]'],
  hints: { 'v[1]': '()', '1:3]': '(2, 4) view' },
});

test('terms follow text that was typed since the report', () => {
  const source = 'a = v[1]  # one\nbig = x[0, 1:3]';
  expect(texts(source, marksOf(source, outcome(good), undefined, false).terms)).toEqual(['0', '1:3', '1']);
});

test('a term that the edit cut across loses its mark', () => {
  const source = 'a = v[1]  # one\nb = x[0, 1';
  expect(texts(source, marksOf(source, outcome(good), undefined, false).terms)).toEqual(['0', '1']);
});

test('of nested subscripts, the one on show is marked', () => {
  const report = reportOn('m[v[2]]', { ran: ['v[2]', 'm[v[2]]'] });
  const marked = (shown) => texts(report.source, marksOf(report.source, outcome(report), shown, false).terms);
  expect(operationsOf(report).map(marked)).toEqual([['2'], ['v[2]']]);
});

test('hints stand after comments, and leave a half-typed line', () => {
  const first = { offset: good.source.indexOf('\n'), text: '()' };
  expect(marksOf(good.source, outcome(good), undefined, false).hints).toEqual([
    first,
    { offset: good.source.length, text: '(2, 4) view' },
  ]);
  const broken = reportOn(`${good.source}[`, { failed: ['SyntaxError', '['] });
  expect(marksOf(broken.source, outcome(broken, good), undefined, false).hints).toEqual([first]);
});

test('an error at nothing marks the last thing written', () => {
  const report = reportOn('a =\n', { failed: ['SyntaxError', '\n'] });
  expect(texts(report.source, [marksOf(report.source, outcome(report), undefined, true).error])).toEqual([
    '=',
  ]);
});
