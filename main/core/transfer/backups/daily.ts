import fs from 'node:fs';
import type { Core } from '../../operation/context.ts';
import { localDay } from '../../platform/dates.ts';
import { type Backup, listBackups } from './list.ts';
import { keepBackup } from './take.ts';

/** By count and not by age, so that a machine that was off for a month still has seven. */
const KEPT = 7;
const DAILY = /^daily-\d{4}-\d\d-\d\d\.sqlite$/;

/** Takes today's backup unless there is one, and only then drops the oldest. */
export async function backUpDaily(core: Core, signal?: AbortSignal): Promise<Backup | null> {
  const name = `daily-${localDay(core.clock().toISOString())}.sqlite`;
  const earlier = listBackups(core).filter((one) => DAILY.test(one.name));
  if (earlier.some((one) => one.name === name)) return null;
  const backup = await keepBackup(core, name, signal);
  for (const { path } of earlier.slice(KEPT - 1)) fs.rmSync(path, { force: true });
  return backup;
}
