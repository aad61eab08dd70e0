import { useLayoutEffect, useRef, type ComponentProps, type ReactNode, type RefObject } from 'react';
import type { DocumentCell } from '../../engine/formats/document';
import { useFocusRequest } from '../state/focus-request';
import { editCell } from '../state/notebook';

/** The selection of an editor that had the keyboard, for the one that takes its place. */
export type Handover = RefObject<{ readonly anchor: number; readonly caret: number } | undefined>;

interface Props extends ComponentProps<'textarea'> {
  readonly cell: DocumentCell;
  readonly label: string;
  readonly handoverRef?: Handover;
  onCaret?(offset: number): void;
}

function selectionOf(area: HTMLTextAreaElement): NonNullable<Handover['current']> {
  const { selectionStart: start, selectionEnd: end } = area;
  return area.selectionDirection === 'backward'
    ? { anchor: end, caret: start }
    : { anchor: start, caret: end };
}

export function PlainEditor({ cell, label, handoverRef, onCaret, ...attributes }: Props): ReactNode {
  const element = useRef<HTMLTextAreaElement>(null);

  useFocusRequest(cell.id, 'text', (target) => {
    const area = element.current!;
    if (target === 'text-start') area.setSelectionRange(0, 0);
    if (target === 'text-end') area.setSelectionRange(area.value.length, area.value.length);
    area.focus();
  });

  useLayoutEffect(() => {
    const area = element.current!;
    return () => {
      if (handoverRef && document.activeElement === area) handoverRef.current = selectionOf(area);
    };
  }, [handoverRef]);

  return (
    <textarea
      ref={element}
      aria-label={label}
      value={cell.source}
      spellCheck={false}
      autoCapitalize="off"
      autoCorrect="off"
      onChange={(event) => editCell(cell.id, event.target.value)}
      onSelect={(event) => onCaret?.(selectionOf(event.currentTarget).caret)}
      {...attributes}
    />
  );
}
