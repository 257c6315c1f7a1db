import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import fs from 'node:fs';
import type { Socket } from 'node:net';
import { type ConnectionOptions, checkServerIdentity } from 'node:tls';
import {
  type JetStreamClient,
  type JetStreamManager,
  jetstreamManager,
  type StreamInfo,
} from '@nats-io/jetstream';
import { type KV, Kvm } from '@nats-io/kv';
import {
  connect as connectToNats,
  credsAuthenticator,
  type NatsConnection,
  type NodeConnectionOptions,
  nkeyAuthenticator,
} from '@nats-io/transport-node';
import { deriveKeys, type Keys } from './seal.ts';
import { type LinkSettings, TLS_FILES } from './settings.ts';

// This file loads the NATS clients. Import its types freely, and its values only from what a job loads.

const TIMEOUT_MS = 5000;
/** Two pings without an answer end the connection. */
const PING_MS = 10_000;

/** One connection. It never reconnects: when it closes, a new link takes its place. */
export interface Link {
  nc: NatsConnection;
  js: JetStreamClient;
  jsm: JetStreamManager;
  keys: Keys;
  /** The store's origin id. */
  node: string;
  replicas: number;
  /** Opens the KV bucket `legion-<name>`, whose entries lapse `ttlMs` after their last write. The first to open it sets that. */
  bucket(name: string, ttlMs: number): Promise<KV>;
}

/** Connects to one of the servers. `signal` cuts the connection at once, at any stage, and must abort in the end. */
export async function connect(settings: LinkSettings, node: string, signal: AbortSignal): Promise<Link> {
  const stale = new AbortController();
  const nc = await withSockets(AbortSignal.any([signal, stale.signal]), () =>
    connectToNats(optionsOf(settings)),
  );
  void untilStale(nc).then(() => stale.abort());
  const jsm = await jetstreamManager(nc, { timeout: TIMEOUT_MS });
  const js = jsm.jetstream();
  const { replicas } = settings;
  return {
    nc,
    js,
    jsm,
    keys: deriveKeys(settings.secret),
    node,
    replicas,
    async bucket(name, ttl) {
      // A direct read may come from a replica that is behind.
      const bucket = await new Kvm(js).create(`legion-${name}`, { ttl, replicas, allow_direct: false });
      await raiseReplicas({ jsm, replicas }, (await bucket.status()).streamInfo);
      return bucket;
    },
  };
}

/** Never lowers them, or machines whose settings differ would take turns to change the stream. */
export async function raiseReplicas(
  { jsm, replicas }: Pick<Link, 'jsm' | 'replicas'>,
  { config }: StreamInfo,
) {
  if (config.num_replicas < replicas) await jsm.streams.update(config.name, { num_replicas: replicas });
}

/** The client flushes before it closes, which on a dead link with a full buffer takes until TCP gives up. */
async function untilStale(nc: NatsConnection): Promise<void> {
  for await (const { type } of nc.status()) if (type === 'staleConnection') return;
}

function optionsOf(settings: LinkSettings): NodeConnectionOptions {
  const { urls, token, user, password, creds, nkey } = settings;
  const read = (file: string, end = '') =>
    Buffer.from(fs.readFileSync(file, 'utf8').trim().replaceAll('\r\n', '\n') + end);
  // The client ignores the scheme, and would take `tls://` in the clear.
  const needsTls = urls.some((url) => url.startsWith('tls:')) || TLS_FILES.some((key) => settings[key]);
  return {
    name: 'legion',
    servers: urls,
    // Credentials go only to the servers that the operator named.
    ignoreClusterUpdates: true,
    reconnect: false,
    timeout: TIMEOUT_MS,
    pingInterval: PING_MS,
    noAsyncTraces: true,
    token,
    user,
    pass: password,
    authenticator: [
      ...(creds ? [credsAuthenticator(read(creds, '\n'))] : []),
      ...(nkey ? [nkeyAuthenticator(read(nkey))] : []),
    ],
    ...(needsTls && {
      tls: {
        caFile: settings.tls_ca,
        certFile: settings.tls_cert,
        keyFile: settings.tls_key,
        ...namedOnly(urls),
      },
    }),
  };
}

/** Left to itself, the client checks the certificate of a server that is given by address against `localhost`. */
function namedOnly(urls: string[]): Pick<ConnectionOptions, 'checkServerIdentity'> {
  const hosts = urls.map((url) => new URL(url).hostname.replace(/^\[|\]$/g, ''));
  return {
    checkServerIdentity(_, certificate) {
      const faults = hosts.map((host) => checkServerIdentity(host, certificate));
      return faults.includes(undefined) ? undefined : faults[0];
    },
  };
}

/** The client cannot be aborted while it dials, and leaves open the socket of a server that never greets it. */
async function withSockets<Result>(signal: AbortSignal, dial: () => Promise<Result>): Promise<Result> {
  const dialling = new AsyncLocalStorage<true>();
  const adopt = (message: unknown) => {
    if (!dialling.getStore()) return;
    const { socket } = message as { socket: Socket };
    const cut = () => {
      // TLS on top of it has to end first, or its next write fails once the client has stopped listening.
      socket.emit('close');
      socket.destroy();
    };
    if (signal.aborted) process.nextTick(cut);
    else signal.addEventListener('abort', cut, { once: true });
  };
  subscribe('net.client.socket', adopt);
  try {
    return await dialling.run(true, dial);
  } finally {
    unsubscribe('net.client.socket', adopt);
  }
}
