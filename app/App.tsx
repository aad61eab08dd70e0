import { useState, type ReactNode } from 'react';
import { Notebook } from './notebook/Notebook';
import { Header } from './panels/Header';
import { Notices } from './panels/Notices';
import { Sidebar } from './panels/Sidebar';
import './panels/panels.css';

export function App(): ReactNode {
  // Only a narrow window hides the sidebar.
  const [sidebarOpen, setSidebarOpen] = useState(false);
  return (
    <>
      <Header sidebarOpen={sidebarOpen} onToggleSidebar={() => setSidebarOpen(!sidebarOpen)} />
      <div className="workspace">
        <Sidebar open={sidebarOpen} onDone={() => setSidebarOpen(false)} />
        <Notebook />
      </div>
      <Notices />
    </>
  );
}
