import { useEffectEvent, useLayoutEffect } from 'react';
import { useNotebook, type FocusRequest } from './notebook';

/** Calls `take` when the keyboard is to go to this part of a cell, before any further key can arrive. */
export function useFocusRequest(
  cellId: string,
  part: 'cell' | 'text',
  take: (target: FocusRequest['target']) => void,
): void {
  const request = useNotebook(({ focusRequest }) =>
    focusRequest?.cellId === cellId && focusRequest.target.startsWith(part) ? focusRequest : undefined,
  );
  const onRequest = useEffectEvent(take);
  useLayoutEffect(() => {
    if (!request) return;
    useNotebook.setState({ focusRequest: undefined });
    onRequest(request.target);
  }, [request]);
}
