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
        : `selects nothing on ${axesNamed(sourceAxes)}, of length ${source.shape[sourceAxes[0]]}`;
  return [termPhrase(subject, term), plain(` ${reason}.`)];
}

export function summarySentence(subject: Subject): Phrase[] {
  const { kind, source, map } = subject.operation;
  const [routes, { distinct }] = [sizeOf(map.shape), subject.provenance];
  const isRead = kind === 'read';
  if (routes === 0)
    return [plain(isRead ? 'The result is empty: ' : 'Nothing is written: '), ...whyEmpty(subject)];
  const share = `${distinct.toLocaleString('en-US')} of ${counted(source.size, 'element')}`;
  if (routes === distinct) return [plain(`${share} ${isRead ? 'selected' : 'written'}.`)];
  return [
    plain(
      isRead
        ? `${share} selected, in ${counted(routes, 'read')}.`
        : `${share} written, by ${counted(routes, 'write')}. Where a target repeats, the last write wins.`,
    ),
  ];
}

export function termSentence(subject: Subject, term: number, chosen: number, among: number): Phrase[] {
  const { kind, sourceAxes, resultAxes } = subject.operation.terms[term];
  const say = (text: string): Phrase[] => [termPhrase(subject, term), plain(` ${text}.`)];
  if (kind === 'ellipsis')
    return say(sourceAxes.length > 0 ? `keeps all of ${axesNamed(sourceAxes)}` : 'stands for no axes');
  if (sourceAxes.length === 0) return say(`adds an axis of length ${subject.view.shape[resultAxes.at(-1)!]}`);
  const where = `on ${axesNamed(sourceAxes)}`;
  if (kind === 'integer') return say(`picks one position ${where}, and drops that axis`);
  const share = `${chosen.toLocaleString('en-US')} of ${counted(among, 'position')}`;
  return say(`${kind === 'slice' ? 'keeps' : 'picks'} ${share} ${where}`);
}
