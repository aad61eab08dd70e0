import { useRef } from 'react';

/** Gives the work, or nothing if it no longer applies. */
type Prepare = () => (() => void) | undefined;

/** Work that moves the focus has to wait until a menu or card has let go of it. `onClosed` is its `onCloseAutoFocus`. */
export function useAfterClose(): { defer(prepare: Prepare): void; onClosed(event: Event): void } {
  const pending = useRef<Prepare>(undefined);
  return {
    defer: (prepare) => void (pending.current = prepare),
    onClosed(event) {
      const work = pending.current?.();
      pending.current = undefined;
      if (!work) return;
      event.preventDefault();
      work();
    },
  };
}
