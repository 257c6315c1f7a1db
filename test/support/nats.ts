import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import { stringify } from 'smol-toml';
import { onTestFinished } from 'vitest';
import { connect } from '../../main/core/cluster/link/connect.ts';
import { replicate } from '../../main/core/cluster/link/replicate.ts';
import { readLinkState } from '../../main/core/cluster/link/state.ts';
import { readLinkStatus } from '../../main/core/cluster/link/status.ts';
import { followChanges } from '../../main/core/store/follow.ts';
import { Journal } from '../../main/server/resident/journal.ts';
import { keepInSync } from '../../main/server/resident/sync.ts';
import { missingNats, natsServer } from './nats-server.ts';
import { createTeam } from './team.ts';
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
async function startRelay(server) {
  const sockets = new Set();
  let mode = 'open';
  let accepted = 0;
  const listener = net.createServer({ noDelay: true }, (near) => {
    accepted += 1;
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
    /** How many there have ever been. */
    accepted: () => accepted,
  };
}

function watchLink({ core }) {
  const sync = () => readLinkStatus(core);
  /** Waits for a last error that matches, and gives it. */
  const failure = (pattern) => eventually(() => sync().last_error?.message.match(pattern)?.input);
  return { sync, failure };
}

/** Runs a machine's link in the test's own process, by default with the one job of replicating. */
export function runLink({ core }, jobs = undefined) {
  const lines = [];
  const stop = new AbortController();
  const listen = (listener) => followChanges(core.store, core.config.paths, listener);
  const journal = new Journal((line) => lines.push(line));
  const Syncing = (link, signal) =>
    replicate({ core, listen, note: (text) => journal.note(text) }, link, signal);
  const running = keepInSync({ core, journal, listen, jobs: jobs ?? { Syncing } }, stop.signal);
  const end = () => {
    stop.abort();
    return running;
  };
  onTestFinished(end);
  return { lines, end };
}

/** Waits until a machine has sent all that it has, and read its own last word back. */
export const sent = (node) =>
  eventually(() => {
    const { replicating } = readLinkState(node.core.store);
    const { refilling, unsent, read_seq, published_seq } = node.sync();
    return replicating && !refilling && unsent === 0 && read_seq >= published_seq;
  });

/** Waits until a reflection or a post is in a machine's store. */
export const arrived = ({ core }, id) =>
  eventually(() => core.store.number('SELECT 1 FROM reflections WHERE id = @id', { id }));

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
    const { sync, failure } = watchLink(wakes);
    return {
      ...wakes,
      name,
      relay,
      /** Writes cluster.toml again, with these keys changed. */
      settle,
      sync,
      failure,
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

/** A cluster of two machines, `a` and `b`, whose links run in the test's process and have caught up. */
export async function createLinkedPair(serverOptions, settings = {}) {
  const cluster = await createCluster(serverOptions);
  async function join(name, more = {}) {
    const node = await cluster.node(name, { repos: {}, cluster: { ...settings, ...more } });
    return { ...node, ...runLink(node) };
  }
  const [a, b] = [await join('a'), await join('b')];
  await Promise.all([sent(a), sent(b)]);
  return { ...cluster, a, b, join };
}

/** A machine that is set up by `cluster init` with these flags, and whose link runs in the test's process. */
export async function startMachine(flags) {
  const team = createTeam();
  await team.call('cluster.init', flags);
  await team.call('cluster.enable');
  return { ...team, ...watchLink(team), ...runLink(team) };
}
