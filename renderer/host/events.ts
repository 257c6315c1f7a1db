import { create } from 'zustand';
import { bridge } from './bridge.ts';
import { announceChange } from './changes.ts';
import { go } from './location.ts';

const TICK_MS = 20_000;

export const useConnected = create(() => true);
export const useNow = create(() => Date.now());

/** Starts following the host and the clock, for as long as the page lives. */
export function followHost(onKey: (key: string, view?: string) => void): void {
  bridge.listen((event) => {
    if (event.type === 'change') announceChange(event.tables);
    else if (event.type === 'navigate') go(event.to);
    else if (event.type === 'key') onKey(event.key, event.view);
    else {
      useConnected.setState(event.connected);
      // Whatever happened while nobody listened was not announced.
      if (event.connected) announceChange();
    }
  });
  // Not all is in the change log: `legion init` in a terminal, for one.
  window.addEventListener('focus', () => announceChange());
  setInterval(() => {
    useNow.setState(Date.now());
    if (!document.hidden) announceChange(['clock']);
  }, TICK_MS);
}
