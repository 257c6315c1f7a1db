import type { Core } from '../operation/context.ts';
import { systemClock } from '../platform/clock.ts';
import type { Config } from '../platform/config.ts';
import { Store, type StoreOptions } from '../store/store.ts';

/** The core of one host. Its store opens on first use, and the host closes it. */
export function openCore(config: Config, options?: StoreOptions): Core {
  return { config, clock: systemClock, store: new Store(config.paths, options) };
}
