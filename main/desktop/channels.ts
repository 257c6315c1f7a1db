import type { HostEvent } from '../core/api/bridge.ts';
import type { Reply } from '../core/api/invoke.ts';

// Types only, so that the preload can share them and still import nothing from this side.

/** What the page may ask of the main process. */
export interface Requests {
  call(name: string, input: unknown): Reply<unknown>;
  'save-file'(name: string, text: string): boolean;
  'choose-folder'(): string | null;
}

/** What the main process tells the page. */
export interface Pushes {
  event: HostEvent;
}
