import { app } from 'electron';
import { loadConfig } from './core/platform/config.ts';
import { messageOf } from './core/platform/errors.ts';
import { startApp } from './desktop/app.ts';
import { variablesIn } from './desktop/login-arguments.ts';

// `legion app` stops reading once the window is up.
process.stdout.on('error', () => {});

startApp(loadConfig({ ...process.env, ...variablesIn(process.argv) }, null)).catch((error: unknown) => {
  console.error(`error: ${messageOf(error)}`);
  app.exit(1);
});
