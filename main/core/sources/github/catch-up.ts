// Brings the mirror of one repo up to date. While nothing changes, every request is answered 304.
import { DAY, HOUR, stamp } from '../../platform/clock.ts';
import { CLOSED_KNOWN_DAYS } from '../cache.ts';
import { pagesOf } from './listing.ts';
import { fetchItem, unlessGone } from './reads.ts';
import type { Remote } from './remote.ts';

const SWEEP_EVERY_MS = HOUR;
const PAGE_KEPT_MS = 30 * DAY;

interface Progress {
  caught_up_to: string | null;
  swept_at: string | null;
}

/** Reads what has changed. With `thorough`, and once an hour, it also looks for what has vanished. */
export async function catchUp(remote: Remote, thorough: boolean): Promise<void> {
  const { store, clock, slug } = remote;
  const now = clock();
  const sql = 'SELECT caught_up_to, swept_at FROM source_states WHERE slug = lower(@slug)';
  const { caught_up_to = null, swept_at = null } = store.get<Progress>(sql, { slug }) ?? {};

  const horizon = stamp(now, -CLOSED_KNOWN_DAYS * DAY);
  const newest = await readChanges(remote, caught_up_to && caught_up_to > horizon ? caught_up_to : horizon);
  note(remote, 'caught_up_to', newest);

  const isSwept = swept_at !== null && Math.abs(now.getTime() - Date.parse(swept_at)) < SWEEP_EVERY_MS;
  if (isSwept && !thorough) return;
  await sweep(remote);
  note(remote, 'swept_at', stamp(now));
}

/**
 * Reads back to `floor`, and gives the time of the latest change. It does not send `since`, which would
 * make each request a new address that cannot be conditional.
 */
async function readChanges(remote: Remote, floor: string): Promise<string | null> {
  let latest: string | null = null;
  for await (const { newest, oldest } of pagesOf(remote, { state: 'all', sort: 'updated' })) {
    latest ??= newest;
    if (oldest === null || oldest < floor) break;
  }
  return latest;
}

/** Reads all that is open. A deleted or transferred issue shows in no list, so each absentee is asked for. */
async function sweep(remote: Remote): Promise<void> {
  const { store, clock, slug } = remote;
  const openSql = "SELECT number FROM mirrored_issues WHERE slug = lower(@slug) AND state = 'open'";
  const absent = new Set(store.column<number>(openSql, { slug }));
  for await (const { numbers } of pagesOf(remote, { state: 'open', sort: 'created' }))
    for (const number of numbers) absent.delete(number);
  for (const number of absent) await unlessGone(fetchItem(remote, number));
  const oldest = stamp(clock(), -PAGE_KEPT_MS);
  store.write((tx) => tx.run('DELETE FROM mirrored_pages WHERE read_at < @oldest', { oldest }));
}

function note({ store, slug }: Remote, column: keyof Progress, time: string | null): void {
  store.write((tx) =>
    tx.run(
      `INSERT INTO source_states (slug, ${column}) VALUES (lower(@slug), @time)
       ON CONFLICT DO UPDATE SET ${column} = @time`,
      { slug, time },
    ),
  );
}
