import type { Store } from '../../store/store.ts';
import type { Flaw } from './seal.ts';

export type RefusalKind = Flaw | 'bad-row';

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
