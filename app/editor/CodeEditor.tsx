import { useEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { create } from 'zustand';
import type { DocumentCell } from '../../engine/formats/document';
import { useResults } from '../state/results';
import './editor.css';
import { MarkedText } from './MarkedText';
import type { Marks } from './marks';
import { METRICS, PLACEHOLDER } from './metrics';
import type * as rich from './MonacoEditor';
import { PlainEditor, type Handover } from './PlainEditor';

/** Leaves the first picture time to be drawn. */
const LOAD_DELAY_MS = 300;

const useMonaco = create<Partial<typeof rich>>(() => ({}));

async function loadMonaco(): Promise<void> {
  const font = `${METRICS.fontSize}px ${getComputedStyle(document.body).getPropertyValue('--font-code')}`;
  // Monaco measures its font once.
  const [{ MonacoEditor }] = await Promise.all([import('./MonacoEditor'), document.fonts.load(font)]);
  useMonaco.setState({ MonacoEditor });
}

const stopWaiting = useResults.subscribe(({ backend, slowCell }) => {
  if (!backend && !slowCell) return;
  stopWaiting();
  // Monaco does not work with a phone's keyboard.
  if (matchMedia('(pointer: coarse)').matches) return;
  setTimeout(() => void loadMonaco(), LOAD_DELAY_MS);
});

function useNearScreen(element: RefObject<HTMLElement | null>): boolean {
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1)!.isIntersecting), {
      rootMargin: '400px 0px',
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return near;
}

export interface EditorProps {
  readonly cell: DocumentCell;
  readonly marks: Marks;
  onCaret(offset: number): void;
}

/** Monaco for the cells in sight, once it has loaded. A plain text area stands in for it otherwise. */
export function CodeEditor({ selected, ...props }: EditorProps & { selected: boolean }): ReactNode {
  const { cell, marks, onCaret } = props;
  const marked = useRef<HTMLDivElement>(null);
  const element = useRef<HTMLDivElement>(null);
  const handoverRef: Handover = useRef(undefined);
  const [composing, setComposing] = useState(false);
  const near = useNearScreen(element);
  const { MonacoEditor } = useMonaco();
  const { fontSize, lineHeight, top, side } = METRICS;
  const style = { fontSize, lineHeight: `${lineHeight}px`, padding: `${top}px ${side}px` };

  return (
    <div
      ref={element}
      className="code-editor"
      data-cell-text
      style={{ height: cell.source.split('\n').length * lineHeight + 2 * top }}
    >
      {MonacoEditor && (near || selected) && !composing ? (
        <MonacoEditor {...props} handoverRef={handoverRef} />
      ) : (
        <div className="plain-editor">
          <MarkedText ref={marked} source={cell.source} marks={marks} style={style} />
          <PlainEditor
            cell={cell}
            label="Code"
            placeholder={PLACEHOLDER}
            wrap="off"
            tabIndex={-1}
            style={style}
            onScroll={({ currentTarget }) =>
              (marked.current!.style.translate = `${-currentTarget.scrollLeft}px`)
            }
            handoverRef={handoverRef}
            onCaret={onCaret}
            onCompositionStart={() => setComposing(true)}
            onCompositionEnd={() => setComposing(false)}
          />
        </div>
      )}
    </div>
  );
}
