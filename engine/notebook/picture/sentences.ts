import { sizeOf } from '../../tensor/shape';
import type { Subject } from './subject';
import type { Phrase } from './views';

export function plain(text: string): Phrase {
  return { text };
}

export function code(text: string, hue?: number): Phrase {
  return { text, style: 'code', hue };
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function times(count: number): string {
  return count === 2 ? 'twice' : counted(count, 'time');
}

function axesNamed(axes: readonly number[]): string {
  if (axes.length === 1) return `axis ${axes[0]}`;
  return `axes ${axes.slice(0, -1).join(', ')} and ${axes.at(-1)}`;
}

function termPhrase({ view }: Subject, term: number): Phrase {
  const { code: snippet, hue } = view.terms[term];
  return snippet ? code(snippet.text, hue) : plain(`Term ${term} of the index`);
}

function whyEmpty(subject: Subject): Phrase[] {
  const { source, terms, map } = subject.operation;
  const emptyAxis = source.shape.indexOf(0);
  if (emptyAxis >= 0)
    return [code(subject.view.panels[0].name), plain(` has length 0 on axis ${emptyAxis}.`)];
  const suspects = [...terms.keys()].filter((term) =>
    terms[term].resultAxes.some((axis) => !map.shape[axis]),
  );
  // Among arrays that broadcast together, an empty one is surely at fault, and otherwise a mask is.
  const term =
    suspects.find((suspect) => terms[suspect].tensor?.size === 0) ??
    suspects.find((suspect) => terms[suspect].kind === 'mask') ??
    suspects[0];
  const { kind, sourceAxes } = terms[term];
  const reason =
    kind === 'mask'
      ? 'has no True entry'
      : kind === 'array'
        ? 'has no entries'
        : `selects nothing on ${axesNamed(sourceAxes)}, which has length ${source.shape[sourceAxes[0]]}`;
  return [termPhrase(subject, term), plain(` ${reason}.`)];
}

function shareOf(chosen: number, among: number, noun: string): string {
  if (chosen !== among) return `${chosen.toLocaleString('en-US')} of ${counted(among, noun)}`;
  return among === 0
    ? 'nothing'
    : among === 1
      ? `the only ${noun}`
      : among === 2
        ? `both ${noun}s`
        : `all ${counted(among, noun)}`;
}

export function summarySentence(subject: Subject): Phrase[] {
  const { kind, site, source, map } = subject.operation;
  const [routes, { distinct }] = [sizeOf(map.shape), subject.provenance];
  const isRead = kind === 'read';
  if (routes === 0)
    return [plain(isRead ? 'The result is empty: ' : 'Nothing is written: '), ...whyEmpty(subject)];
  const verb = isRead ? 'Selects' : site.operator ? 'Updates' : 'Writes';
  const share = `${verb} ${shareOf(distinct, source.size, 'element')}.`;
  if (subject.operation.kind === 'write' && subject.operation.readsOwnWrites) {
    return [plain(`${share} The value overlaps the target, and some of it is read after being overwritten.`)];
  }
  if (routes === distinct) return [plain(share)];
  if (isRead) return [plain(`${share} With repeats, the result has ${routes.toLocaleString('en-US')}.`)];
  if (!site.operator) return [plain(`${share} Where the index repeats one, the last write wins.`)];
  return [
    plain(`${share} Where the index repeats one, `),
    code(`${site.operator}=`),
    plain(' still changes it only once.'),
  ];
}

export function termSentence(subject: Subject, term: number, chosen: number, among: number): Phrase[] {
  const { kind, sourceAxes, resultAxes } = subject.operation.terms[term];
  const say = (text: string): Phrase[] => [termPhrase(subject, term), plain(` ${text}.`)];
  if (kind === 'ellipsis')
    return say(sourceAxes.length > 0 ? `keeps all of ${axesNamed(sourceAxes)}` : 'stands for no axes');
  if (sourceAxes.length === 0) return say(`adds an axis of length ${subject.view.shape[resultAxes.at(-1)!]}`);
  const where = `on ${axesNamed(sourceAxes)}`;
  if (kind === 'integer') {
    const rule = subject.operation.map.rules[sourceAxes[0]];
    const which = rule.kind === 'affine' ? `position ${rule.start}` : 'one position';
    return say(`picks ${which} ${where} and drops that axis`);
  }
  return say(`${kind === 'slice' ? 'keeps' : 'picks'} ${shareOf(chosen, among, 'position')} ${where}`);
}
