import type { Clock } from '../platform/clock.ts';
import { newId } from '../platform/ids.ts';
import { type EditedTable, withEdit } from './edits.ts';
import type { Params, SqlValue, Store, Transaction } from './store.ts';

interface Dependencies {
  store: Store;
  clock: Clock;
}

/** The columns that let a row travel to another machine. */
export type Provenance = { id: string; origin: string; hlc: number; created_at: string };

/** The clock counts milliseconds times this, which leaves room for a counter within a safe integer. */
const TICKS_PER_MS = 1024;

/** The clock's reading at a past time, for a row that was written elsewhere. */
export function hlcAt(ms: number): number {
  return ms * TICKS_PER_MS;
}

/** About when a row with this clock was written. */
export function timeAt(hlc: number): string {
  return new Date(hlc / TICKS_PER_MS).toISOString();
}

/** Advances the store's hybrid logical clock, which never runs backwards even if the wall clock does. */
export function tick({ store, clock }: Dependencies): Provenance {
  const now = clock();
  return store.write((tx) => {
    tx.run('UPDATE origin SET hlc = max(hlc + 1, @wall)', { wall: now.getTime() * TICKS_PER_MS });
    // SQLite's random bytes are as good as Node's, whose crypto module would add a tenth to a cold write.
    const row = store.get<{ origin: string; hlc: number; random: Uint8Array }>(
      'SELECT id AS origin, hlc, randomblob(16) AS random FROM origin',
    );
    if (!row) throw new Error('The store has lost its origin row');
    return { id: newId(now, row.random), origin: row.origin, hlc: row.hlc, created_at: now.toISOString() };
  });
}

/** Inserts a row that will travel, and logs the change. `table` and the keys of `row` come from code. */
export function insertFact(
  deps: Dependencies,
  table: string,
  row: Params,
  provenance?: Provenance,
): Provenance & { seq: number } {
  return deps.store.write((tx) => {
    const stamped = provenance ?? tick(deps);
    const values = { ...stamped, ...row };
    const columns = Object.keys(values);
    const { lastInsertRowid } = tx.run(
      `INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map((name) => `@${name}`).join()})`,
      values,
    );
    tx.changed(table, stamped.id);
    return { ...stamped, seq: Number(lastInsertRowid) };
  });
}

/** Deletes a travelling row and records that as a fact, so that it stays deleted everywhere. */
export function deleteFact(deps: Dependencies, table: string, id: string): void {
  deps.store.write((tx) => {
    tx.run(`DELETE FROM ${table} WHERE id = @id`, { id });
    tx.changed(table, id);
    dropConflicts(deps.store, tx, id);
    insertFact(deps, 'deletions', { table_name: table, key: id });
  });
}

/** The lost edits of a deleted row hold its text, so they go too, here and from the server. */
export function dropConflicts(store: Store, tx: Transaction, key: string): void {
  for (const id of store.column<string>('DELETE FROM conflicts WHERE key = @key RETURNING id', { key }))
    tx.changed('conflicts', id);
}

type Values = Readonly<Record<string, SqlValue>>;

/** Changes a travelling row, and moves its clock on and those of the fields that differ. The keys of `row` come from code. */
export function updateFact(deps: Dependencies, table: EditedTable, id: string, row: Values): void {
  deps.store.write((tx) => {
    const before = deps.store.get<Values>(`SELECT * FROM ${table} WHERE id = @id`, { id });
    if (!before) return;
    const { origin, hlc, created_at: updated_at } = tick(deps);
    const edits = withEdit(table, before, { ...before, ...row }, origin, hlc);
    const values = { ...row, hlc, updated_at, edits };
    const columns = Object.keys(values).map((name) => `${name} = @${name}`);
    tx.run(`UPDATE ${table} SET ${columns.join()} WHERE id = @id`, { ...values, id });
    tx.changed(table, id);
  });
}
