import fs from 'node:fs';
import path from 'node:path';
import querystring from 'node:querystring';
import { codeOf, LegionError } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/jsonl.ts';
import type { InitInput } from './schemas.ts';
import { addressOf, CREDENTIALS, parseServer } from './settings.ts';

const usage = (message: string) => new LegionError('Usage', message);

/** The keys of cluster.toml that `cluster init` sets, but for the secret. One that is undefined is removed. */
export function planInit(input: InitInput, cwd: string | null): JsonObject {
  if (input.url && input.port) throw usage('Give --url or --port. A port goes in the URL: nats://HOST:PORT.');
  if (Boolean(input['tls-cert']) !== Boolean(input['tls-key']))
    throw usage('--tls-cert and --tls-key count only together. Give both.');
  const servers = serversOf(input);
  const file = (flag: 'creds' | 'nkey' | 'tls-ca' | 'tls-cert' | 'tls-key') =>
    readable(flag, input[flag], cwd);
  const credentials = given({
    ...credentialsIn(servers),
    ...given({ token: input.token, user: input.user, password: input.password }),
    creds: file('creds'),
    nkey: file('nkey'),
  });
  if ('user' in credentials !== 'password' in credentials)
    throw usage('--user and --password count only together. Give both.');
  const ways = Object.keys(credentials).filter((key) => key !== 'password');
  if (ways.length > 1) throw usage(`A server takes one way to log in. Keep one of --${ways.join(', --')}.`);
  return {
    // A new way to log in replaces the old one.
    ...(ways.length > 0 && Object.fromEntries(CREDENTIALS.map((key) => [key, credentials[key]]))),
    ...given({
      urls: servers.length > 0 ? [...new Set(servers.map(addressOf))] : undefined,
      instance_id: input.name,
      tls_ca: file('tls-ca'),
      tls_cert: file('tls-cert'),
      tls_key: file('tls-key'),
      replicas: input.replicas,
    }),
  };
}

const given = (fields: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

/** NATS's own tools take several in one value, with commas between. */
function serversOf({ url = [], port }: InitInput): URL[] {
  return (port ? [`127.0.0.1:${port}`] : url.flatMap((list) => list.split(','))).map((one) => {
    const server = parseServer(one);
    // It is not quoted, since it may hold a password.
    if (!server) throw usage('--url must be nats://HOST:PORT or tls://HOST:PORT.');
    return server;
  });
}

/** `nats://TOKEN@HOST` and `nats://USER:PASSWORD@HOST`. They are kept apart, so that an address can be shown. */
function credentialsIn(servers: URL[]): JsonObject {
  const holders = servers.filter(({ username, password }) => username || password);
  if (new Set(holders.map(({ username, password }) => `${username}:${password}`)).size > 1)
    throw usage('The URLs hold different credentials. The servers of one cluster take the same.');
  if (!holders[0]) return {};
  const [user, password] = [holders[0].username, holders[0].password].map(querystring.unescape);
  return password ? { user, password } : { token: user };
}

/** The daemon stands in another folder, so the path is made absolute. */
function readable(flag: string, file: string | undefined, cwd: string | null): string | undefined {
  if (file === undefined) return undefined;
  const absolute = path.resolve(cwd ?? '', file);
  try {
    fs.readFileSync(absolute);
    return absolute;
  } catch (error) {
    // Node's message names the path, and a seed is easily given in its place.
    throw new LegionError('InvalidInput', `--${flag} must name a file that can be read (${codeOf(error)}).`);
  }
}
