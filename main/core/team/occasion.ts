import { createHash } from 'node:crypto';
import type { Core } from '../operation/context.ts';
import { newId } from '../platform/ids.ts';

// What schedules and deferrals need in order to post once in a cluster.

/** A schedule or a deferral whose time has come. */
export interface DueRow {
  id: string;
  origin: string;
}

/** Whether it is this machine's turn. There is none with sync off. */
export type MayFire = (row: DueRow) => boolean;

/**
 * The id of the post that a row makes at a time. It is the same on every machine, so two that could not
 * hear each other have still made one post.
 */
export function occasionId(rowId: string, time: number): string {
  return newId(new Date(time), createHash('sha256').update(`${rowId} ${time}`).digest().subarray(0, 16));
}

/** Also when it has been forgotten since. */
export function wasPosted({ store }: Core, id: string): boolean {
  const sql = `SELECT 1 FROM reflections WHERE id = @id
    UNION ALL SELECT 1 FROM deletions WHERE table_name = 'reflections' AND key = @id`;
  return store.number(sql, { id }) === 1;
}
