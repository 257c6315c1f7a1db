import { randomBytes, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { aboutFile, codeOf, LegionError } from '../platform/errors.ts';
import { readTextIfExists } from '../platform/files.ts';
import type { Paths } from '../platform/paths.ts';

const TOKEN = /^[\w-]{32,}$/;

/** The secret of the agents' HTTP routes. It is read each time, so deleting its file renews it. */
export function agentsToken(paths: Paths): string {
  const token = (readTextIfExists(paths.token) ?? create(paths))?.trim();
  if (token && TOKEN.test(token)) return token;
  throw new LegionError('BadConfig', `${paths.token} holds no token. Delete it, and Legion makes a new one.`);
}

/** A link appears whole and never replaces a file, so of two processes that race, both read the winner's. */
function create(paths: Paths): string | undefined {
  const staged = `${paths.token}.${randomUUID()}.tmp`;
  fs.mkdirSync(paths.data, { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(staged, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flush: true });
    fs.linkSync(staged, paths.token);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw aboutFile(error, paths.token);
  } finally {
    fs.rmSync(staged, { force: true });
  }
  return readTextIfExists(paths.token);
}
