import fs from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { recordOf } from '../code/telemetry/read-log.ts';
import { ifExists } from '../platform/files.ts';
import type { Paths } from '../platform/paths.ts';

/** Drops the lines of the JSONL logs that are no later than `before`, and gives their number. */
export async function pruneLogs({ bypasses, etcUsage, deliveries }: Paths, before: string): Promise<number> {
  let dropped = 0;
  for (const file of [bypasses, etcUsage, deliveries]) dropped += await pruneLog(file, before);
  return dropped;
}

async function pruneLog(file: string, before: string): Promise<number> {
  const size = ifExists(() => fs.statSync(file).size);
  if (!size) return 0;
  const handle = await fs.promises.open(file);
  const staged = `${file}.${crypto.randomUUID()}.tmp`;
  let dropped = 0;
  async function* kept(): AsyncGenerator<string> {
    let isOld = false;
    for await (const line of handle.readLines({ end: Number(size) - 1, autoClose: false })) {
      // A bad line has no time, and goes with the one before it.
      const ts = recordOf(line)?.ts;
      if (ts) isOld = ts <= before;
      if (isOld) dropped++;
      else yield `${line}\n`;
    }
  }
  try {
    await pipeline(kept, fs.createWriteStream(staged, { mode: 0o600 }));
    if (dropped === 0) return 0;
    fs.renameSync(staged, file);
    // Writers take no lock, so what they added to the old file meanwhile is carried over.
    const late = Buffer.alloc(Math.max(0, fs.fstatSync(handle.fd).size - size));
    fs.appendFileSync(file, late.subarray(0, fs.readSync(handle.fd, late, 0, late.length, size)));
    return dropped;
  } finally {
    await handle.close();
    fs.rmSync(staged, { force: true });
  }
}
