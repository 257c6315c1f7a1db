import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'system' | 'light' | 'dark';

/** What this window or browser remembers between starts. */
export const usePreferences = create(
  persist<{ theme: Theme; skippedSetup: boolean }>(() => ({ theme: 'system', skippedSetup: false }), {
    name: 'legion.preferences',
  }),
);

export function followTheme(): void {
  const apply = () => document.documentElement.setAttribute('data-theme', usePreferences.getState().theme);
  usePreferences.subscribe(apply);
  apply();
}
