import { create } from 'zustand';
import { parseRoute } from './route.ts';

export const useRoute = create(() => parseRoute(location.hash));

window.addEventListener('hashchange', () => useRoute.setState(parseRoute(location.hash)));

/** Moves at once, which `hashchange` does not: a search box shows the address as it is typed. */
export function go(href: string, history: 'push' | 'replace' = 'push'): void {
  useRoute.setState(parseRoute(href));
  if (href !== location.hash) window.history[`${history}State`](null, '', href);
}
