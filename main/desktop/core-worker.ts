// The entry of the thread that runs the core. It waits on the store, so that the tray and the window never do.
import { parentPort, workerData } from 'node:worker_threads';
import { openCore } from '../core/api/open.ts';
import { dispatch } from '../core/api/registry.ts';
import { followChanges } from '../core/store/follow.ts';
import type { CoreSetup, FromCore, ToCore } from './core-messages.ts';

const { config, actor }: CoreSetup = workerData;
const core = openCore(config);
const send = (message: FromCore) => parentPort?.postMessage(message);

followChanges(core.store, config.paths, (change) => send({ type: 'change', change }));
parentPort?.on('message', async ({ id, name, input }: ToCore) =>
  send({ type: 'reply', id, reply: await dispatch(core, actor, name, input) }),
);
send({ type: 'ready' });
