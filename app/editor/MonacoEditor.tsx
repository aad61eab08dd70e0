import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { usePictureFocus } from '../picture/focus';
import { useFocusRequest } from '../state/focus-request';
import { CellEditor } from './cell-editor';
import type { EditorProps } from './CodeEditor';
import type { Handover } from './PlainEditor';

export function MonacoEditor(props: EditorProps & { handoverRef: Handover }): ReactNode {
  const { cell, marks, onCaret, handoverRef } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<CellEditor>(null);
  const lit = usePictureFocus(({ litTerm }) => (litTerm?.cellId === cell.id ? litTerm : undefined));

  useLayoutEffect(() => {
    const created = (editor.current = new CellEditor(host.current!, cell.id, onCaret));
    if (handoverRef.current) created.takeOver(handoverRef.current.anchor, handoverRef.current.caret);
    handoverRef.current = undefined;
    return () => created.dispose();
  }, [cell.id, onCaret, handoverRef]);

  useLayoutEffect(() => editor.current!.show(cell.source, marks, lit), [cell.source, marks, lit]);

  useFocusRequest(cell.id, 'text', (target) => editor.current!.focus(target));

  return <div ref={host} className="monaco-host" />;
}
