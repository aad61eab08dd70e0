import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { BackendChoice } from '../../engine/backends/backend';

export type Theme = 'light' | 'dark';

interface Settings {
  readonly chosenTheme?: Theme;
  readonly systemTheme: Theme;
  readonly chosenBackend: BackendChoice;
  /** A link's choice lasts for the visit and is not remembered. */
  readonly linkedBackend?: BackendChoice;
}

const darkSystem = matchMedia('(prefers-color-scheme: dark)');

function systemTheme(): Theme {
  return darkSystem.matches ? 'dark' : 'light';
}

export const useSettings = create<Settings>()(
  persist((): Settings => ({ systemTheme: systemTheme(), chosenBackend: 'auto' }), {
    name: 'stridewise-settings',
    partialize: ({ chosenTheme, chosenBackend }) => ({ chosenTheme, chosenBackend }),
  }),
);

export function themeOf(settings: Settings): Theme {
  return settings.chosenTheme ?? settings.systemTheme;
}

export function backendOf(settings: Settings): BackendChoice {
  return settings.linkedBackend ?? settings.chosenBackend;
}

/** Keeps `data-theme` on the root element true from now on. */
export function applyTheme(): void {
  const apply = (settings: Settings): void => {
    const { dataset } = document.documentElement;
    if (dataset.theme !== themeOf(settings)) dataset.theme = themeOf(settings);
  };
  apply(useSettings.getState());
  useSettings.subscribe(apply);
  darkSystem.addEventListener('change', () => useSettings.setState({ systemTheme: systemTheme() }));
}
