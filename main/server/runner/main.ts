// The entry of a wake's runner: a process of its own, so that its agent outlives the daemon that ordered it.
import { enableCompileCache } from 'node:module';
import { loadConfig } from '../../core/platform/config.ts';
import { messageOf } from '../../core/platform/errors.ts';

const config = loadConfig(process.env, null);
enableCompileCache(config.paths.compileCache);

import('./run.ts')
  .then(({ runWake }) => runWake(config))
  .then(
    // What the agent left running may still hold its terminal open.
    () => process.exit(0),
    (error: unknown) => {
      console.error(`${new Date().toISOString()} A wake's runner failed: ${messageOf(error)}`);
      process.exit(1);
    },
  );
