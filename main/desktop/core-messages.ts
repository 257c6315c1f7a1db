import type { Reply } from '../core/api/invoke.ts';
import type { Actor } from '../core/operation/context.ts';
import type { Config } from '../core/platform/config.ts';
import type { Change } from '../core/store/follow.ts';

/** What the core's thread starts with. */
export interface CoreSetup {
  config: Config;
  actor: Actor;
}

export type ToCore = { type: 'call'; id: number; name: string; input: unknown } | { type: 'stop' };

export type FromCore =
  | { type: 'ready' }
  | { type: 'reply'; id: number; reply: Reply<unknown> }
  | { type: 'change'; change: Change };
