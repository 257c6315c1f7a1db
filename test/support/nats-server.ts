import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const missingNats =
  spawnSync('nats-server', ['--version']).error && 'nats-server is not installed. `.ci/run` installs it';

/** nats-server with JetStream, on a free port of loopback that it keeps over restarts. */
export function natsServer({ args = [], config = '', isReady = /Server is ready/ } = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'nats-'));
  const [data, configFile] = [path.join(folder, 'data'), path.join(folder, 'nats.conf')];
  let child = null;

  async function end(signal) {
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, 'close');
  }

  const server = {
    data,
    port: -1,
    url: '',
    log: '',
    pid: () => child.pid,
    start(changed = {}) {
      fs.writeFileSync(configFile, changed.config ?? config);
      const own = ['-c', configFile, '-a', '127.0.0.1', '-p', String(server.port), '-js', '-sd', data];
      child = spawn('nats-server', [...own, ...args], { stdio: ['ignore', 'ignore', 'pipe'] });
      server.log = '';
      return new Promise((resolve, reject) => {
        child.on('error', reject).on('close', () => reject(new Error(`nats-server exited: ${server.log}`)));
        child.stderr.on('data', (chunk) => {
          server.log += chunk;
          if (!isReady.test(server.log)) return;
          server.port = Number(/client connections on 127\.0\.0\.1:(\d+)/.exec(server.log)[1]);
          server.url = `nats://127.0.0.1:${server.port}`;
          resolve();
        });
      });
    },
    stop: () => end('SIGINT'),
    kill: () => end('SIGKILL'),
    /** Deletes what a stopped server has stored. */
    wipe: () => fs.rmSync(data, { recursive: true, force: true }),
    async remove() {
      await server.kill();
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
  return server;
}
