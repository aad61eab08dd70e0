import { create } from 'zustand';

export interface Notice {
  /** A newer notice on the same topic replaces this one. */
  readonly topic: string;
  readonly text: string;
  /** A problem stays until it is dismissed. Other notices leave by themselves. */
  readonly problem?: boolean;
  readonly action?: { readonly label: string; run(): void };
}

const LINGER_MS = 10_000;

export const useNotices = create<{ readonly notices: readonly Notice[] }>(() => ({ notices: [] }));

function remove(isGone: (notice: Notice) => boolean): void {
  const { notices } = useNotices.getState();
  if (notices.some(isGone)) useNotices.setState({ notices: notices.filter((notice) => !isGone(notice)) });
}

export function dismiss(topic: string): void {
  remove((notice) => notice.topic === topic);
}

export function notify(notice: Notice): void {
  dismiss(notice.topic);
  useNotices.setState(({ notices }) => ({ notices: [...notices, notice] }));
  if (!notice.problem) setTimeout(() => remove((other) => other === notice), LINGER_MS);
}
