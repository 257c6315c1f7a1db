import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';

/** Why no virtual display can be started, or null. */
export function missingDisplay() {
  if (process.platform !== 'linux') return null;
  return spawnSync('Xvfb', ['-help']).error ? 'Xvfb is not installed' : null;
}

/** Starts an X server of our own. `env` points a program at it. Other systems use their own screen. */
export async function startDisplay({ width = 1600, height = 1000 } = {}) {
  if (process.platform !== 'linux') return { env: {}, stop: async () => {} };
  // Only the abstract socket, which belongs to this network namespace: the files in /tmp/.X11-unix are
  // shared with other namespaces, where the same display number may be in use.
  const sockets = ['-nolisten', 'tcp', '-nolisten', 'unix'];
  const server = spawn(
    'Xvfb',
    ['-displayfd', '3', '-screen', '0', `${width}x${height}x24`, '-noreset', ...sockets],
    {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    },
  );
  let errors = '';
  server.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const ended = once(server, 'exit');
  const [number] = await Promise.race([
    once(server.stdio[3], 'data'),
    ended.then(() => Promise.reject(new Error(`Xvfb did not start: ${errors}`))),
  ]);
  return {
    // Chromium would otherwise find this machine's own message buses.
    env: {
      DISPLAY: `:${String(number).trim()}`,
      DBUS_SESSION_BUS_ADDRESS: 'disabled:',
      DBUS_SYSTEM_BUS_ADDRESS: 'disabled:',
    },
    async stop() {
      server.kill();
      await ended;
    },
  };
}
