import type { Params } from '../../../store/store.ts';
import { type Entry, ledgerEntry } from '../ledger.ts';
import { insertRow, type Move } from '../move.ts';
import type { OldRow } from '../row.ts';
import { KNOWN, type Step } from '../step.ts';

/** Samples are many and soon pruned, so the ledger holds only the time of each host's newest. */
function samples(table: string, columnsOf: (row: OldRow, move: Move) => Params): Step {
  return {
    ...{ table, key: 'id', time: 'sampled_at', writes: [table], routine: true },
    begin(move) {
      const hosts = new Map<string, Entry<string>>();
      return (row) => {
        const [hostname, exact] = [row.text('hostname'), row.exactTime('sampled_at')];
        const entry = hosts.get(hostname) ?? ledgerEntry<string>(move.context, table, hostname);
        hosts.set(hostname, entry);
        if (exact <= (entry.seen ?? '')) return KNOWN;
        const columns = { hostname, sampled_at: row.time('sampled_at'), ...columnsOf(row, move) };
        return {
          is: 'added',
          write(tx) {
            insertRow(tx, table, columns);
            entry.note(tx, exact);
          },
        };
      };
    },
  };
}

const each = (columns: string[], read: (column: string) => number | null) =>
  Object.fromEntries(columns.map((column) => [column, read(column)]));

const ofSession = (row: OldRow, move: Move) => ({
  ...move.provenance(row.text('id').toLowerCase(), row.time('sampled_at')),
  session_id: row.maybe('session_id') ?? '',
  model: row.maybe('model'),
});

export const rateLimitSamples = samples('rate_limit_samples', (row, move) => ({
  ...ofSession(row, move),
  ...each(['five_hour_pct', 'seven_day_pct'], (column) => row.maybeNumber(column)),
  ...each(['five_hour_resets_at', 'seven_day_resets_at'], (column) => row.maybeInteger(column)),
}));

const TOKENS = ['input', 'output', 'cache_write', 'cache_read', 'effective'].map((kind) => `${kind}_tokens`);

export const usageSamples = samples('usage_samples', (row, move) => ({
  ...ofSession(row, move),
  turn_index: row.maybeInteger('turn_index'),
  ...each([...TOKENS, 'error_bytes'], (column) => row.maybeInteger(column) ?? 0),
}));

export const healthSamples = samples('health_samples', (row) => ({
  id: row.text('id'),
  ...each(['cpu_usage_pct', 'mem_usage_pct', 'pressure'], (column) => row.number(column)),
  ...each(['cpu_core_count', 'mem_total_bytes', 'mem_used_bytes'], (column) => row.integer(column)),
  ...each(['load_avg_1', 'load_avg_5', 'load_avg_15', 'cpu_temp_celsius'], (column) =>
    row.maybeNumber(column),
  ),
  ...each(['swap_total_bytes', 'swap_used_bytes'], (column) => row.maybeInteger(column)),
  agents_active: row.maybeInteger('agents_active') ?? 0,
}));
