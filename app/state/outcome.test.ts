import { describe, expect, test } from 'vitest';
import { nextOutcome, operationsOf, pictureShowsValue } from './outcome';
import { reportOn } from './test-reports';

describe('after an edit', () => {
  const good = reportOn('i = v[:2]\ny = m[i]', { ran: ['v[:2]', 'm[i]'] });
  const [first, second] = operationsOf(good);
  const keepsOldPicture = (report, shown) =>
    nextOutcome({ report: good, drawn: good, life: 1 }, report, 1, shown).drawn === good;

  test('a half-typed line keeps the old picture', () => {
    expect(keepsOldPicture(reportOn('i = v[:2]\ny = m[i', { failed: ['SyntaxError', '[i'] }), second)).toBe(
      true,
    );
  });

  test('a failing line keeps the picture only if it was its own', () => {
    const report = reportOn('i = v[:2]\ny = m[9]', { ran: ['v[:2]'], failed: ['IndexError', '9'] });
    expect(keepsOldPicture(report, second)).toBe(true);
    expect(keepsOldPicture(report, first)).toBe(false);
  });

  test('a changed line that still works is drawn, though a later one now fails', () => {
    const report = reportOn('i = v[:8]\ny = m[i]', { ran: ['v[:8]'], failed: ['IndexError', 'i]'] });
    expect(keepsOldPicture(report, first)).toBe(false);
  });

  test('working code with no subscript clears the picture', () => {
    expect(keepsOldPicture(reportOn('y = 1', {}), second)).toBe(false);
  });
});

test.each([
  ['x[0]', true],
  ['a = 1\nx[0]  # first\n', true],
  ['y = x[0]\ny', true],
  ['x[0] = 1; x += 5\nx', false],
  ['x[0] + 1', false],
  ['1 + x[0]', false],
  ['x[0]\nv', false],
  ['y = x[0]\ny.T', false],
  ['y = x[0] * 2\ny', false],
  ['x[0] = 1\nv', false],
])('the picture of %j shows its value: %s', (source, shows) => {
  expect(pictureShowsValue(reportOn(source, { ran: ['x[0]'] }))).toBe(shows);
});

test('the picture of a loop does not stand for the value that the loop left', () => {
  const report = reportOn('for i in v:\n  y = x[i]\ny', { ran: ['x[i]'] });
  const subscripts = report.subscripts.map((subscript) => ({ ...subscript, runCount: 3 }));
  expect(pictureShowsValue({ ...report, subscripts })).toBe(false);
});
