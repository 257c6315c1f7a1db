import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../platform/config.ts';
import { LegionError, messageOf } from '../platform/errors.ts';
import { ifExists } from '../platform/files.ts';
import { tryLock } from '../store/lock.ts';
import { findModel, isOffline, MODEL, MODEL_BYTES, whyNoModel } from './model.ts';

const HUB = 'https://huggingface.co';
/** A download may be slow, but not silent for this long. */
const STALL_MS = 30_000;

type ModelFile = (typeof MODEL.files)[number];

export interface Fetching {
  onProgress?: ((bytes: number, total: number) => void) | undefined;
  signal?: AbortSignal;
}

function isIntact(folder: string, { name, sha256 }: ModelFile): boolean {
  const bytes = ifExists(() => fs.readFileSync(path.join(folder, name)));
  return bytes !== undefined && createHash('sha256').update(bytes).digest('hex') === sha256;
}

/** Deletes the files of a fetched model that are not what they should be, and gives whether there were any. */
export function discardDamaged(folder: string): boolean {
  const damaged = MODEL.files.filter((file) => !isIntact(folder, file));
  for (const { name } of damaged) fs.rmSync(path.join(folder, name), { force: true });
  return damaged.length > 0;
}

/** Fetches whatever is missing or damaged of the model. Gives whether anything was. */
export async function fetchModel(config: Config, { onProgress, signal }: Fetching = {}): Promise<boolean> {
  if (config.env.LEGION_MODEL_DIR) {
    if (findModel(config)) return false;
    throw new LegionError('BadConfig', whyNoModel(config));
  }
  const folder = config.paths.model;
  if (MODEL.files.every((file) => isIntact(folder, file))) return false;
  const byHand = `Or put the files of ${MODEL.name} in a folder, and name it in LEGION_MODEL_DIR`;
  if (isOffline(config))
    throw new LegionError(
      'NoModel',
      `The embedding model is missing, and HF_HUB_OFFLINE forbids fetching it. Unset that. ${byHand}.`,
    );

  // The daemon and `init` often start at once. The second finds the files there.
  let lock = tryLock(`${folder}.lock`);
  for (; !lock; lock = tryLock(`${folder}.lock`)) await sleep(500, undefined, { signal });
  const hub = (config.env.HF_ENDPOINT || HUB).replace(/\/+$/, '');
  try {
    let done = 0;
    for (const file of MODEL.files) {
      const url = `${hub}/${MODEL.name}/resolve/${MODEL.revision}/${file.name}`;
      if (!isIntact(folder, file))
        await download(
          url,
          path.join(folder, file.name),
          file,
          (bytes) => onProgress?.(done + bytes, MODEL_BYTES),
          signal,
        );
      done += file.bytes;
    }
    return true;
  } catch (error) {
    const cause = messageOf(error instanceof Error && error.cause ? error.cause : error);
    throw new LegionError(
      'NoModel',
      `The embedding model could not be fetched from ${URL.parse(hub)?.host ?? 'HF_ENDPOINT'} (${cause}). Run \`legion backfill\` to try again. ${byHand}.`,
    );
  } finally {
    lock.release();
  }
}

/** A file gets its name only once it is whole and right. */
async function download(
  url: string,
  target: string,
  { bytes, sha256 }: ModelFile,
  onBytes: (bytes: number) => void,
  stop?: AbortSignal,
): Promise<void> {
  const stalled = new AbortController();
  const watchdog = setTimeout(() => stalled.abort(new Error('the download stalled')), STALL_MS);
  const part = `${target}.part`;
  fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
  const descriptor = fs.openSync(part, 'w');
  try {
    const response = await fetch(url, { signal: AbortSignal.any([stalled.signal, ...(stop ? [stop] : [])]) });
    if (!response.ok || !response.body) throw new Error(`it answered ${response.status}`);
    const hash = createHash('sha256');
    let received = 0;
    for await (const chunk of response.body) {
      received += chunk.length;
      if (received > bytes) break;
      fs.writeFileSync(descriptor, chunk);
      hash.update(chunk);
      watchdog.refresh();
      onBytes(received);
    }
    if (hash.digest('hex') !== sha256)
      throw new Error(`${path.basename(target)} arrived incomplete or altered`);
  } catch (error) {
    fs.closeSync(descriptor);
    fs.rmSync(part, { force: true });
    throw error;
  } finally {
    clearTimeout(watchdog);
  }
  fs.closeSync(descriptor);
  fs.renameSync(part, target);
}
