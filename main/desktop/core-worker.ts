// The entry of the thread that runs the core. It waits on the store, so that the tray and the window never do.

import { enableCompileCache, flushCompileCache } from 'node:module';
import { workerData } from 'node:worker_threads';
import type { CoreSetup } from './core-messages.ts';

const { config }: CoreSetup = workerData;
enableCompileCache(config.paths.compileCache);
// An app ends with a logout as often as with an exit, which is when Node would write the cache.
void import('./core-service.ts').then(() => flushCompileCache());
