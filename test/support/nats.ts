import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import { stringify } from 'smol-toml';
import { onTestFinished } from 'vitest';
import { connect } from '../../main/core/cluster/link/connect.ts';
import { readLinkStatus } from '../../main/core/cluster/link/status.ts';
import { missingNats, natsServer } from './nats-server.ts';
import { createWakes, eventually } from './wakes.ts';

/** For `skipWhen`. */
export { missingNats };

/** A real server for one test: `url`, `port`, `stop()`, `kill()`, `start()` and `wipe()`. */
export async function startNats(options) {
  const server = natsServer(options);
  onTestFinished(() => server.remove());
  await server.start();
  return server;
}

/** A TCP relay in front of a server: one machine's link to it. */
export async function startRelay(server) {
  const sockets = new Set();
  let mode = 'open';
  const listener = net.createServer({ noDelay: true }, (near) => {
    if (mode === 'cut') return near.destroy();
    const far = net.connect({ port: server.port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('data', (bytes) => mode === 'open' && to.write(bytes));
      from.on('error', () => {});
      from.on('close', () => {
        sockets.delete(from);
        to.destroy();
      });
    }
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  function become(next) {
    if (next === mode) return;
    mode = next;
    if (next !== 'stalled') for (const socket of sockets) socket.destroy();
  }
  onTestFinished(() => {
    become('cut');
    listener.close();
  });
  return {
    url: `nats://127.0.0.1:${listener.address().port}`,
    /** Drops the connection, and each new one. */
    cut: () => become('cut'),
    /** Keeps connections open and passes nothing, as a dead router does. */
    stall: () => become('stalled'),
    mend: () => become('open'),
    connections: () => sockets.size / 2,
  };
}

export const newSecret = () => randomBytes(32).toString('hex');

/** A server and a key, with the means to make machines that share them. */
export async function createCluster(serverOptions) {
  const server = await startNats(serverOptions);
  const secret = newSecret();

  /** `createWakes` with sync enabled through a relay of its own. Nothing travels until its `daemon()` runs. */
  async function node(name, { cluster = {}, ...options } = {}) {
    const relay = await startRelay(server);
    const wakes = createWakes(options);
    const settle = (more = {}) => {
      const settings = { enabled: true, secret, instance_id: name, urls: [relay.url], ...cluster, ...more };
      wakes.box.write(wakes.paths.clusterToml, stringify(settings), 0o600);
    };
    settle();
    const sync = () => readLinkStatus(wakes.core);
    return {
      ...wakes,
      name,
      relay,
      /** Writes cluster.toml again, with these keys changed. */
      settle,
      sync,
      connected: () => eventually(() => sync().state === 'connected'),
      disconnected: () => eventually(() => sync().state !== 'connected'),
    };
  }

  /** A `Link` in the test's own process. */
  function link(origin = randomBytes(8).toString('hex'), settings = {}) {
    const cut = new AbortController();
    onTestFinished(() => cut.abort());
    return connect({ secret, urls: [server.url], replicas: 1, ...settings }, origin, cut.signal);
  }

  return { server, secret, node, link };
}
