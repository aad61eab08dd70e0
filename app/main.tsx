import { createRoot } from 'react-dom/client';
import './theme.css';
import './base.css';
import { App } from './App';
import { listenForKeys } from './notebook/keys';
import { openDroppedFiles, openFirstNotebook } from './state/library';
import { startRunning } from './state/runner';
import { startSaving } from './state/saving';
import { applyTheme } from './state/settings';

applyTheme();
startRunning();
startSaving();
listenForKeys();
openDroppedFiles();
void openFirstNotebook().then(() => createRoot(document.getElementById('root')!).render(<App />));
