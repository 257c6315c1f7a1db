import type { Core } from '../../operation/context.ts';
import type { Transaction } from '../../store/store.ts';

/** One line of the `imported` table: what was last seen of one thing in another tool. */
export interface Entry<Seen> {
  /** Undefined when it has never come in. */
  seen: Seen | undefined;
  /** Call it in the transaction that brings the thing in. */
  note(tx: Transaction, seen: Seen): void;
}

export function ledgerEntry<Seen>({ store }: Core, source: string, key: string): Entry<Seen> {
  const [json] = store.column<string>('SELECT seen FROM imported WHERE source = @source AND key = @key', {
    source,
    key,
  });
  return entryOf(source, key, json);
}

/** As `ledgerEntry`, with all of a source read at once. */
export function ledgerOf<Seen>({ store }: Core, source: string): (key: string) => Entry<Seen> {
  const sql = 'SELECT key, seen FROM imported WHERE source = @source';
  const all = new Map(
    store.all<{ key: string; seen: string }>(sql, { source }).map(({ key, seen }) => [key, seen]),
  );
  return (key) => entryOf(source, key, all.get(key));
}

function entryOf<Seen>(source: string, key: string, json: string | undefined): Entry<Seen> {
  return {
    seen: json === undefined ? undefined : (JSON.parse(json) as Seen),
    note(tx, seen) {
      tx.run('INSERT OR REPLACE INTO imported VALUES (@source, @key, @seen)', {
        source,
        key,
        seen: JSON.stringify(seen),
      });
    },
  };
}

/** Stands for a value in the ledger, which must not keep text that `forget` has erased. */
export function digestOf(value: unknown): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', JSON.stringify(value)).slice(0, 32);
}
