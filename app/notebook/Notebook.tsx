import { useEffect, type ReactNode } from 'react';
import { appendCell, useNotebook } from '../state/notebook';
import { useResults } from '../state/results';
import { Cell } from './Cell';
import './notebook.css';

/** Keeps the page from ending above the window's lower edge, which would pull the code from under the caret. */
function useSteadyScroll(): void {
  useEffect(() => {
    const hold = (): void => {
      const { clientHeight, scrollHeight } = document.documentElement;
      document.body.style.minHeight = `calc(${Math.min(scrollY, scrollHeight - clientHeight)}px + 100svh)`;
    };
    addEventListener('scroll', hold);
    return () => removeEventListener('scroll', hold);
  }, []);
}

export function Notebook(): ReactNode {
  useSteadyScroll();
  const cells = useNotebook((state) => state.notebook.cells);
  const slowCell = useResults((state) => state.slowCell);
  const slowPosition = cells.findIndex((cell) => cell.id === slowCell);
  return (
    <main className="notebook">
      {cells.map((cell, position) => (
        <Cell key={cell.id} cell={cell} outdated={slowPosition >= 0 && position >= slowPosition} />
      ))}
      <div className="notebook-add">
        <button className="quiet-button" onClick={() => appendCell('code')}>
          + Code
        </button>
        <button className="quiet-button" onClick={() => appendCell('markdown')}>
          + Text
        </button>
      </div>
    </main>
  );
}
