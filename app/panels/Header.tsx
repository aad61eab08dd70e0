import { Download, FolderOpen, Menu, Moon, Sun } from 'lucide-react';
import { useRef, type ChangeEvent, type ReactNode } from 'react';
import { DEFAULT_DIALECT } from '../../engine/formats/document';
import { downloadNotebook } from '../state/download';
import { openFiles } from '../state/library';
import { changeNotebook, useNotebook } from '../state/notebook';
import { useSaved } from '../state/saving';
import { themeOf, useSettings } from '../state/settings';
import { BackendBadge } from './BackendBadge';
import { displayName } from './NotebookList';
import { Shortcuts } from './Shortcuts';

const LIBRARY = 'NumPy 2.5';

function Title(): ReactNode {
  const name = useNotebook((state) => state.notebook.name);
  return (
    <>
      <title>{`${displayName(name)} · Stridewise`}</title>
      <input
        className="header-title"
        aria-label="Notebook name"
        placeholder={displayName('')}
        spellCheck={false}
        value={name}
        onChange={(event) => changeNotebook({ name: event.target.value })}
        onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
      />
    </>
  );
}

function SaveState(): ReactNode {
  const id = useNotebook((state) => state.id);
  const failing = useSaved((state) => state.failing);
  const stored = useSaved((state) => state.records.has(id));
  const busy = useSaved((state) => state.unsaved.has(id));
  return (
    <span className="save-state" data-testid="save-state" data-failing={failing} aria-busy={busy}>
      {failing ? 'Not saved' : stored ? 'Saved in this browser' : 'Saves as you type'}
    </span>
  );
}

function Library(): ReactNode {
  const dialect = useNotebook((state) => state.notebook.dialect);
  if (dialect === DEFAULT_DIALECT) return <span className="library-label">{LIBRARY}</span>;
  return (
    <button className="button" onClick={() => changeNotebook({ dialect: DEFAULT_DIALECT })}>
      Switch to {LIBRARY}
    </button>
  );
}

function ThemeToggle(): ReactNode {
  const other = useSettings(themeOf) === 'dark' ? 'light' : 'dark';
  const label = `Use the ${other} theme`;
  return (
    <button
      className="icon-button"
      aria-label={label}
      title={label}
      onClick={() => useSettings.setState({ chosenTheme: other })}
    >
      {other === 'dark' ? <Moon /> : <Sun />}
    </button>
  );
}

function FileButtons(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const onChosen = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    void openFiles([...target.files!]);
    // Choosing the same file again must count as a change.
    target.value = '';
  };
  return (
    <>
      <input
        ref={input}
        type="file"
        accept=".ipynb,.py"
        multiple
        hidden
        data-testid="open-file"
        onChange={onChosen}
      />
      <button
        className="button file-button"
        aria-label="Open…"
        title="Open an .ipynb or .py file"
        onClick={() => input.current!.click()}
      >
        <FolderOpen />
        <span>Open…</span>
      </button>
      <button
        className="button primary file-button"
        aria-label="Download"
        title="Download as .ipynb"
        onClick={() => downloadNotebook(useNotebook.getState().notebook)}
      >
        <Download />
        <span>Download</span>
      </button>
    </>
  );
}

export function Header(props: { sidebarOpen: boolean; onToggleSidebar(): void }): ReactNode {
  return (
    <header className="header">
      <button
        className="icon-button sidebar-toggle"
        aria-label="Tensors and notebooks"
        aria-expanded={props.sidebarOpen}
        onClick={props.onToggleSidebar}
      >
        <Menu />
      </button>
      <span className="brand">
        <img src="./icon.svg" alt="" width="15" height="15" />
        Stridewise
      </span>
      <Title />
      <SaveState />
      <Library />
      <BackendBadge />
      <span className="header-icons">
        <Shortcuts />
        <ThemeToggle />
      </span>
      <FileButtons />
    </header>
  );
}
