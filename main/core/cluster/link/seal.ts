import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { parseLine } from '../../platform/jsonl.ts';

// A sealed message is: format (1 byte), key id (4), nonce (12), AES-256-GCM ciphertext, tag (16).
// That frame is the same in every format, so a claim to be newer is authenticated like the rest.

export const FORMAT = 1;
const CIPHER = 'aes-256-gcm';
const [HEAD, NONCE, TAG] = [5, 12, 16];

/** What is derived from the cluster key, one for each use. */
export interface Keys {
  /** Tells keys apart, and may be shown. */
  id: string;
  sealing: Buffer;
  naming: Buffer;
}

export type Flaw = 'wrong-key' | 'tampered' | 'newer-format';
export type Unsealed = { ok: true; value: unknown } | { ok: false; flaw: Flaw };

export function deriveKeys(secret: string): Keys {
  const derive = (use: string, bytes: number) =>
    Buffer.from(hkdfSync('sha256', Buffer.from(secret, 'hex'), 'legion cluster', use, bytes));
  return {
    id: derive('id', HEAD - 1).toString('hex'),
    sealing: derive('seal', 32),
    naming: derive('name', 32),
  };
}

/** Stands for `names` in a subject or a KV key: the same on every node, and meaningless without the key. */
export function blind(keys: Keys, ...names: string[]): string {
  return createHmac('sha256', keys.naming).update(JSON.stringify(names)).digest('hex').slice(0, 32);
}

/** Encrypts JSON for one `place`, a subject or a KV key. It opens nowhere else. */
export function seal(keys: Keys, place: string, value: unknown, format = FORMAT): Uint8Array {
  const head = Buffer.concat([Buffer.of(format), Buffer.from(keys.id, 'hex')]);
  const nonce = randomBytes(NONCE);
  const cipher = createCipheriv(CIPHER, keys.sealing, nonce).setAAD(boundTo(head, place));
  const hidden = cipher.update(JSON.stringify(value));
  return Buffer.concat([head, nonce, hidden, cipher.final(), cipher.getAuthTag()]);
}

export function unseal(keys: Keys, place: string, bytes: Uint8Array): Unsealed {
  if (bytes.length < HEAD + NONCE + TAG) return { ok: false, flaw: 'tampered' };
  const head = bytes.subarray(0, HEAD);
  if (Buffer.from(head).toString('hex', 1) !== keys.id) return { ok: false, flaw: 'wrong-key' };
  const decipher = createDecipheriv(CIPHER, keys.sealing, bytes.subarray(HEAD, HEAD + NONCE))
    .setAAD(boundTo(head, place))
    .setAuthTag(bytes.subarray(-TAG));
  const plain = decipher.update(bytes.subarray(HEAD + NONCE, -TAG));
  try {
    decipher.final();
  } catch {
    return { ok: false, flaw: 'tampered' };
  }
  if (head[0] !== FORMAT) return { ok: false, flaw: 'newer-format' };
  return { ok: true, value: parseLine(plain.toString()) };
}

const boundTo = (head: Uint8Array, place: string) => Buffer.concat([head, Buffer.from(place)]);
