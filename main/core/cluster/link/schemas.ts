import * as z from 'zod/mini';
import { count, flag, label, optional, path } from '../../operation/fields.ts';
import { MOST_REPLICAS, SECRET } from './settings.ts';

const key = z
  .string()
  .check(z.trim(), z.regex(SECRET, 'must be 64 hex characters, as `legion cluster key` prints them'));

export const init = z.strictObject({
  key: optional(key, "The team's key, or - to read it from standard input. Without it, a new one is made"),
  force: flag('Replace a different key that this machine already has'),
  url: optional(
    z.array(label).check(z.maxLength(20)),
    'A NATS server: nats://HOST:PORT, or tls://HOST:PORT to insist on TLS. Repeat it for several',
  ),
  port: optional(count(1, 65_535), 'Short for --url nats://127.0.0.1:PORT'),
  name: optional(label.check(z.maxLength(100)), "This machine's name for people, if not its host name"),
  token: optional(label, "The server's token"),
  user: optional(label, 'A user of the server'),
  password: optional(label, "That user's password"),
  creds: optional(path, 'A .creds file, with a JWT and its seed'),
  nkey: optional(path, 'A file that holds an nkey seed'),
  'tls-ca': optional(path, "The certificate that signed the server's, where the system does not trust it"),
  'tls-cert': optional(path, "This machine's certificate, for a server that asks for one"),
  'tls-key': optional(path, "That certificate's private key"),
  replicas: optional(count(1, MOST_REPLICAS), 'How many servers keep each message: 3 for three servers'),
});
export type InitInput = z.output<typeof init>;
