import { Keyboard } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { actions, keyLabel, selectedCell, type Action } from '../notebook/actions';
import { useAfterClose } from './useAfterClose';

function Group(props: { title: string; members: Action[]; onChoose(action: Action): void }): ReactNode {
  return (
    <DropdownMenu.Group>
      <DropdownMenu.Label className="section-title">{props.title}</DropdownMenu.Label>
      {props.members.map((action) => (
        <DropdownMenu.Item
          key={action.label}
          className="shortcut"
          disabled={!action.prepare(selectedCell())}
          onSelect={() => props.onChoose(action)}
        >
          <span>{action.label}</span>
          {action.keys.map((keys) => (
            <kbd key={keys}>{keyLabel(keys)}</kbd>
          ))}
        </DropdownMenu.Item>
      ))}
    </DropdownMenu.Group>
  );
}

/** Lists every action with its keys, and does the one that is clicked. */
export function Shortcuts(): ReactNode {
  const { defer, onClosed } = useAfterClose();
  const all = Object.values<Action>(actions);
  const typing = all.filter(({ when }) => when !== 'selected' && when !== 'not-typing');
  const choose = (action: Action): void => defer(() => action.prepare(selectedCell()));
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="icon-button shortcuts-button" aria-label="Shortcuts" title="Shortcuts">
        <Keyboard />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="floating shortcuts"
          align="end"
          sideOffset={8}
          collisionPadding={8}
          onCloseAutoFocus={onClosed}
        >
          <Group title="While typing" members={typing} onChoose={choose} />
          <Group
            title="After Esc"
            members={all.filter((action) => !typing.includes(action))}
            onChoose={choose}
          />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
