import { hostName } from '../agents/hosts.ts';
import type { Core } from '../operation/context.ts';
import { tick } from '../store/facts.ts';
import { logSample } from '../store/outbox.ts';
import { NOT_SYNCED } from './rate-limits.ts';
import { effectiveTokens, type Tokens } from './tokens.ts';

type Turn = Tokens & { session_id: string; turn_index: number; model: string | null; error_bytes: number };

export type UsageSample = Turn & {
  id: string;
  hostname: string;
  sampled_at: string;
  effective_tokens: number;
};

const COLUMNS = [
  ...['id', 'hostname', 'session_id', 'sampled_at', 'turn_index', 'model', 'input_tokens', 'output_tokens'],
  ...['cache_write_tokens', 'cache_read_tokens', 'effective_tokens', 'error_bytes'],
];

/** A session's newest sample, which also says what model it is on. */
export function newestTurn({ store }: Core, sessionId: string): UsageSample | undefined {
  return store.get<UsageSample>(
    `SELECT ${COLUMNS.join()} FROM usage_samples WHERE session_id = @sessionId ORDER BY hlc DESC LIMIT 1`,
    { sessionId },
  );
}

/** A turn that was already stored is not stored again. The change log hears of one a minute at most. */
export function recordTurn(core: Core, turn: Turn, host = hostName(core.config)): UsageSample {
  const newest = newestTurn(core, turn.session_id);
  if (newest && Object.entries(turn).every(([name, value]) => newest[name as keyof Turn] === value))
    return newest;
  return core.store.write((tx) => {
    const provenance = tick(core);
    const { id, created_at: sampled_at } = provenance;
    const sample = { id, hostname: host, sampled_at, ...turn, effective_tokens: effectiveTokens(turn) };
    const [previousAt] = core.store.column<string>(
      'SELECT sampled_at FROM usage_samples WHERE hostname = @host AND effective_tokens > 0 ORDER BY hlc DESC LIMIT 1',
      { host },
    );
    if (sample.effective_tokens > 0) logSample(core.store, 'usage_samples', id, sampled_at, previousAt);
    const columns = [...COLUMNS, 'origin', 'hlc', 'created_at'];
    tx.run(
      `INSERT INTO usage_samples (${columns.join()}) VALUES (${columns.map((name) => `@${name}`).join()})`,
      {
        ...provenance,
        ...sample,
      },
    );
    return sample;
  });
}

/** The effective tokens of the last reply on a host. */
export function lastEffectiveTokens({ store }: Core, host: string): number | null {
  const [tokens = null] = store.column<number>(
    `SELECT effective_tokens FROM usage_samples WHERE hostname = @host AND ${NOT_SYNCED} AND effective_tokens > 0
     ORDER BY hlc DESC LIMIT 1`,
    { host },
  );
  return tokens;
}
