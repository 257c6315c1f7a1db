import type { Core } from '../operation/context.ts';
import { preview } from '../platform/text.ts';
import { chipOf } from './chip.ts';
import { newestRateLimits, type RateLimitSample, recordRateLimits, sameFigures } from './rate-limits.ts';
import type { Report } from './report.ts';
import { readTail, type Tail } from './tail.ts';
import { type LastTick, readLastTick, saveLastTick } from './tick-cache.ts';
import { NO_TOKENS } from './tokens.ts';
import { recordTurn, type UsageSample } from './turns.ts';

export interface Samples {
  rate_limit: RateLimitSample | null;
  usage: UsageSample | null;
  tail: Tail;
}

type OnFailure = (error: unknown) => void;

const CACHE_MS = 10_000;

/** The chip for one tick. For ten seconds it is repeated, and nothing is read or stored. */
export function statusChip(core: Core, report: Report, onFailure: OnFailure): string {
  const now = core.clock().getTime();
  const last = orElse(onFailure, () => readLastTick(core, report.sessionId));
  if (last?.shown && now >= last.shown.at && now - last.shown.at < CACHE_MS) return last.shown.chip;

  const { samples, next } = sample(core, report, last, onFailure);
  const action = preview(core.config.env.LEGION_STATUSLINE_ACTION ?? '', 60) || '/log';
  const chip = chipOf(samples.tail, report.figures, action);
  // A session that has only just opened is not cached, or a short one would end without a sample.
  const shown = samples.tail.last_assistant || report.figures ? { chip, at: now } : null;
  orElse(onFailure, () => saveLastTick(core, report.sessionId, { ...next, shown }));
  return chip;
}

/** What one tick stores, whatever the cache holds. */
export function statusSamples(core: Core, report: Report, onFailure: OnFailure): Samples {
  const last = orElse(onFailure, () => readLastTick(core, report.sessionId));
  const { samples, next } = sample(core, report, last, onFailure);
  orElse(onFailure, () => saveLastTick(core, report.sessionId, next));
  return samples;
}

function sample(core: Core, report: Report, last: LastTick | undefined, onFailure: OnFailure) {
  const progress =
    orElse(onFailure, () => readTail(report.transcript, last?.progress)) ?? readTail('', undefined);
  const reported = report.tokens && { ...report.tokens, model: report.model };
  const tail = { ...progress.tail, last_assistant: progress.tail.last_assistant ?? reported };
  const { model: replied, ...tokens } = tail.last_assistant ?? { ...NO_TOKENS, model: null };
  const session = { session_id: report.sessionId, model: report.model ?? replied };
  const turn = { ...session, ...tokens, turn_index: tail.real_turns, error_bytes: tail.max_error_bytes };
  const { figures } = report;

  const stored = orElse(onFailure, () =>
    core.store.write(() => ({
      rate_limit:
        figures && !isOvertaken(core, report, last)
          ? recordRateLimits(core, { ...session, ...figures })
          : null,
      usage: recordTurn(core, turn),
    })),
  );
  const samples: Samples = { rate_limit: null, usage: null, ...stored, tail };
  const next: LastTick = { shown: null, progress, figures: stored ? figures : (last?.figures ?? null) };
  return { samples, next };
}

/** An idle session repeats the limits of its last reply, which must not hide what a busy one has reported since. */
function isOvertaken(core: Core, { figures }: Report, last: LastTick | undefined): boolean {
  if (!figures || !last?.figures || !sameFigures(figures, last.figures)) return false;
  const newest = newestRateLimits(core);
  return newest !== undefined && !sameFigures(figures, newest);
}

/** A step that fails is reported, and the chip is made of the rest. */
function orElse<Value>(onFailure: OnFailure, step: () => Value): Value | undefined {
  try {
    return step();
  } catch (error) {
    onFailure(error);
    return undefined;
  }
}
