import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismiss, useNotices } from '../state/notices';

export function Notices(): ReactNode {
  const { notices } = useNotices();
  return (
    <div className="notices" aria-live="polite">
      {notices.map(({ topic, text, problem, action }) => (
        <div
          key={topic}
          className="floating notice"
          data-testid="notice"
          role={problem ? 'alert' : undefined}
        >
          <span>{text}</span>
          {action && (
            <button
              className="button small"
              onClick={() => {
                dismiss(topic);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          <button className="icon-button" aria-label="Dismiss" onClick={() => dismiss(topic)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
