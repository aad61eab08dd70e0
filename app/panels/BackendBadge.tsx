import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { BackendChoice } from '../../engine/backends/backend';
import { useResults } from '../state/results';
import { backendOf, useSettings } from '../state/settings';

const CHOICES: Record<BackendChoice, { label: string; meaning: string }> = {
  auto: { label: 'Automatic', meaning: 'The graphics card, where it is faster' },
  webgpu: { label: 'WebGPU', meaning: 'Any adapter, even a software one' },
  cpu: { label: 'CPU', meaning: 'Never asks for an adapter' },
};

export function BackendBadge(): ReactNode {
  const name = useResults((state) => state.backend?.name);
  const detail = useResults((state) => state.backend?.detail);
  const choice = useSettings(backendOf);
  const choose = (value: string): unknown =>
    useSettings.setState({ chosenBackend: value as BackendChoice, linkedBackend: undefined });
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        className="button backend-badge"
        data-testid="backend"
        data-backend={name}
        title={detail}
      >
        {name ?? 'Starting'}
        <ChevronDown />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="floating backend-menu"
          align="end"
          sideOffset={6}
          collisionPadding={8}
        >
          <DropdownMenu.RadioGroup value={choice} onValueChange={choose}>
            {Object.entries(CHOICES).map(([value, { label, meaning }]) => (
              <DropdownMenu.RadioItem key={value} value={value} className="backend-choice">
                <span>{value === choice && <Check />}</span>
                <span>
                  {label} <small>{meaning}</small>
                </span>
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
          {name && (
            <DropdownMenu.Label className="backend-detail">
              <strong>Running on {name}</strong>
              {detail}
            </DropdownMenu.Label>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
