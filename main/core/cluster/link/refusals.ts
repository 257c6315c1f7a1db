import type { Store, Transaction } from '../../store/store.ts';
import type { Flaw } from './seal.ts';

const MOST_SENDERS = 50;

type RefusalKind = Flaw | 'bad-row';

/** Messages that were not taken, counted for each cause and sender. */
export interface Refusal {
  kind: RefusalKind;
  /** The node that the subject names, which only a `bad-row` or a `newer-format` proves. */
  node: string;
  count: number;
  last_at: string;
  /** The cause and the next step. */
  reason: string;
}

const REASONS: Record<RefusalKind, string> = {
  'wrong-key':
    'Sealed with another cluster key. Compare `legion cluster key` on both machines, and run `legion cluster init --key - --force` on the one that is wrong.',
  tampered: 'Altered, or not written by Legion. Check who else can publish on the server.',
  'newer-format': 'Written by a newer Legion. Upgrade this machine, and it reads them again.',
  'bad-row': 'Not a row that this Legion can store. It is read again after an upgrade.',
};

export function listRefusals(store: Store): Refusal[] {
  const rows = store.all<Omit<Refusal, 'reason'> & { detail: string | null }>(
    `SELECT kind, node, sum(count) AS count, max(last_at) AS last_at, detail FROM link_refusals
     GROUP BY kind, node ORDER BY last_at DESC`,
  );
  return rows.map(({ detail, ...row }) => ({
    ...row,
    reason: REASONS[row.kind] + (detail ? ` The last: ${detail}` : ''),
  }));
}

/** One message that was not taken. */
export type Refused = { kind: RefusalKind; node: string; lane: string; seq: number; detail?: string };

/** Gives false for one that was counted before, since a stream may be read twice. */
export function recordRefusal(tx: Transaction, { detail, ...refused }: Refused, now: string): boolean {
  const { changes } = tx.run(
    `INSERT INTO link_refusals VALUES (@kind, @node, @lane, 1, @seq, @now, @detail)
     ON CONFLICT DO UPDATE SET count = count + 1, last_seq = @seq, last_at = @now, detail = @detail
     WHERE @seq > last_seq`,
    { ...refused, now, detail: detail ?? null },
  );
  // Made-up senders must not fill the store, nor push out what an upgrade has to read again.
  tx.run(
    `DELETE FROM link_refusals WHERE (kind, node, lane) IN (SELECT kind, node, lane FROM link_refusals
       WHERE kind = @kind ORDER BY last_at DESC LIMIT -1 OFFSET ${MOST_SENDERS})`,
    refused,
  );
  return changes > 0;
}

/** A node whose mark now opens has the right key, and sends everything again. */
export function forgiveKey(tx: Transaction, mark: { node: string; seq: number }): boolean {
  const { changes } = tx.run(
    `DELETE FROM link_refusals WHERE kind = 'wrong-key' AND node = @node AND (lane != 'rows' OR last_seq < @seq)`,
    mark,
  );
  return changes > 0;
}

/** For a reading from the start. Gives whether there were any. */
export function dropRefusals(tx: Transaction): boolean {
  return tx.run('DELETE FROM link_refusals').changes > 0;
}
