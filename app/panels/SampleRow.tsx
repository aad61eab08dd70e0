import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Variable } from '../../engine/notebook/reports';
import { appendCell } from '../state/notebook';
import { NameAndShape } from './NameAndShape';
import { useAfterClose } from './useAfterClose';

/** By rank, an index that shows something of a tensor of any shape. */
const FIRST_INDICES = ['...', '::2', '1:, ::2', '1:, ::2, 0', '0, :, ::2'];

/** A row of the sidebar that reveals the Python behind a sample. */
export function SampleRow({ variable, onDone }: { variable: Variable; onDone(): void }): ReactNode {
  const { name, tensor, sample } = variable;
  const { defer, onClosed } = useAfterClose();
  const tryOut = (): void => {
    appendCell('code', `${name}[${FIRST_INDICES[tensor?.shape.length ?? 1] ?? '0'}]`);
    onDone();
  };
  return (
    <Popover.Root>
      <Popover.Trigger className="sidebar-row tensor-row" title={sample!.description}>
        <NameAndShape variable={variable} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="floating sample-card"
          aria-label={`Source of ${name}`}
          side={matchMedia('(width < 860px)').matches ? 'bottom' : 'right'}
          align="start"
          sideOffset={8}
          collisionPadding={8}
          onCloseAutoFocus={onClosed}
        >
          <p>{sample!.description}</p>
          <pre>{sample!.source}</pre>
          <Popover.Close className="button small" onClick={() => defer(() => tryOut)}>
            Try it in a cell
          </Popover.Close>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
