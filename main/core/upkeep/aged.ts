import fs from 'node:fs';
import path from 'node:path';
import type { Core } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { ifExists } from '../platform/files.ts';
import { pruneLogs } from './logs.ts';

const KEPT_DAYS = 90;

/** Drops, unasked, what only piles up. Sessions themselves stay, because they say whose an old transcript's cost is. */
export async function dropAged({ store, config, clock }: Core): Promise<void> {
  const before = stamp(clock(), -KEPT_DAYS * DAY);
  await pruneLogs(config.paths, before);
  store.write((tx) => {
    for (const table of ['session_marks', 'nudges']) {
      const sql = `DELETE FROM ${table} WHERE (SELECT last_seen_at FROM sessions WHERE id = session_id) <= @before`;
      tx.run(sql, { before });
    }
  });
  dropCompiled(config.paths.compileCache, before);
}

/** Node never removes the code of an earlier build. What is still in use is compiled again. */
function dropCompiled(folder: string, before: string): void {
  const entries = ifExists(() => fs.readdirSync(folder, { recursive: true, withFileTypes: true })) ?? [];
  for (const entry of entries.filter((one) => one.isFile())) {
    const file = path.join(entry.parentPath, entry.name);
    const written = fs.statSync(file, { throwIfNoEntry: false })?.mtime;
    if (written && stamp(written) <= before) fs.rmSync(file, { force: true });
  }
}
