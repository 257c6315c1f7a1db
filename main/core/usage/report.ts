import { LegionError } from '../platform/errors.ts';
import { isObject, parseLine } from '../platform/jsonl.ts';
import { head } from '../platform/text.ts';
import type { Figures } from './rate-limits.ts';
import { type Tokens, tokensOf } from './tokens.ts';

/** What Legion reads of the JSON that Claude Code gives a status line. */
export interface Report {
  sessionId: string;
  transcript: string;
  model: string | null;
  /** Of the last reply, which may not have reached the transcript yet. */
  tokens: Tokens | null;
  figures: Figures | null;
}

/** Any later, and it is not a time in seconds. */
const MAX_EPOCH = 1e11;

const field = (value: unknown, name: string) => (isObject(value) ? value[name] : undefined);

/** Checked by hand, not with zod, because this runs after every message. */
export function parseReport(input: string): Report {
  const payload = parseLine(input);
  const sessionId = field(payload, 'session_id');
  // It names a file in the cache.
  if (typeof sessionId !== 'string' || !/^\w[\w.-]{0,199}$/.test(sessionId)) {
    throw new LegionError(
      'InvalidInput',
      'The status line needs JSON with a plain session_id on standard input. Let Claude Code run it: `legion init` sets that up.',
    );
  }
  const transcript = field(payload, 'transcript_path');
  const model = field(field(payload, 'model'), 'id');
  const [five, seven] = ['five_hour', 'seven_day'].map((name) =>
    windowOf(field(field(payload, 'rate_limits'), name)),
  );
  const figures = {
    five_hour_pct: five?.percent ?? null,
    five_hour_resets_at: five?.resets ?? null,
    seven_day_pct: seven?.percent ?? null,
    seven_day_resets_at: seven?.resets ?? null,
  };
  return {
    sessionId,
    transcript: typeof transcript === 'string' ? transcript : '',
    model: typeof model === 'string' && model ? head(model, 200) : null,
    tokens: tokensOf(field(field(payload, 'context_window'), 'current_usage')),
    figures: five || seven ? figures : null,
  };
}

function windowOf(window: unknown): { percent: number; resets: number | null } | null {
  const [percent, resets] = [field(window, 'used_percentage'), field(window, 'resets_at')];
  if (typeof percent !== 'number') return null;
  const isTime = typeof resets === 'number' && resets > 0 && resets < MAX_EPOCH;
  return { percent: Math.min(100, Math.max(0, percent)), resets: isTime ? Math.round(resets) : null };
}
