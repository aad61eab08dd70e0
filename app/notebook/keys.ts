import { actions, selectedCell, type Action } from './actions';

const SEQUENCE_MS = 1000;

let previous: { readonly key: string; readonly at: number } | undefined;

function nameOf(event: KeyboardEvent): string {
  const { ctrlKey, metaKey, altKey, shiftKey, key } = event;
  const held = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift'];
  return [...held.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join('-');
}

/** Buttons, menus and pictures have keys of their own. */
function kindsAt(target: Element): readonly Action['when'][] {
  if (target.closest('[data-cell-text]')) return ['typing', 'both'];
  if (target.matches('.notebook-cell')) return ['selected', 'both', 'not-typing'];
  if (target.closest('.notebook-cell')) return ['both'];
  return target === document.body ? ['both', 'not-typing'] : [];
}

function onKey(event: KeyboardEvent): void {
  // A browser that fills in a field sends a key event with no key.
  if (!event.key || event.isComposing) return;
  const kinds = [...kindsAt(event.target as Element), 'anywhere'];
  const key = nameOf(event);
  const continues = previous && !event.repeat && event.timeStamp - previous.at < SEQUENCE_MS;
  const sequence = continues ? `${previous!.key} ${key}` : key;
  const action = Object.values<Action>(actions).find(
    ({ when, keys }) => kinds.includes(when) && (keys.includes(key) || keys.includes(sequence)),
  );
  previous = action || !kinds.includes('not-typing') ? undefined : { key, at: event.timeStamp };
  const work = action?.prepare(selectedCell());
  if (!work) return;
  event.preventDefault();
  event.stopPropagation();
  work();
}

export function listenForKeys(): void {
  // The notebook's keys come before the editor's, but for Escape, which first closes the suggestions.
  addEventListener('keydown', (event) => event.key !== 'Escape' && onKey(event), { capture: true });
  addEventListener('keydown', (event) => event.key === 'Escape' && onKey(event));
}
