import type { Figures } from './rate-limits.ts';
import type { Tail } from './tail.ts';
import { NO_TOKENS, replayTokens, shortCount } from './tokens.ts';

/** By the context that the next turn replays, largest first. */
const ADVICE = [
  { from: 1_000_000, dot: '🔴', when: 'before next msg' },
  { from: 500_000, dot: '🔴', when: 'now' },
  { from: 200_000, dot: '🟡', when: 'after task' },
];
const LARGE_ERROR_BYTES = 2048;
const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

const clockTime = (date: Date) => date.toTimeString().slice(0, 5);
const FIVE_HOUR = { label: '5h', warn: 75, alarm: 90, when: clockTime };
const SEVEN_DAY = {
  label: 'wk',
  warn: 60,
  alarm: 85,
  when: (date: Date) => `${WEEKDAYS[date.getDay()]} ${clockTime(date)}`,
};

/** The status line's one line. `action` is the command that it suggests once the context is large. */
export function chipOf(tail: Tail, figures: Figures | null, action: string): string {
  const replay = replayTokens(tail.last_assistant ?? NO_TOKENS);
  const advice = ADVICE.find(({ from }) => replay >= from);
  return [
    `${advice?.dot ?? '🟢'} [${tail.real_turns}] ${shortCount(replay)} next turn`,
    advice && `${action} ${advice.when}`,
    tail.max_error_bytes > LARGE_ERROR_BYTES && `⚠ ${Math.floor(tail.max_error_bytes / 1024)}KB err`,
    figures && limitSuffix(FIVE_HOUR, figures.five_hour_pct, figures.five_hour_resets_at),
    figures && limitSuffix(SEVEN_DAY, figures.seven_day_pct, figures.seven_day_resets_at),
  ]
    .filter(Boolean)
    .join(' · ');
}

function limitSuffix(window: typeof FIVE_HOUR, percent: number | null, resets: number | null): string | null {
  if (percent === null || percent < window.warn) return null;
  const until = resets === null ? '' : `→${window.when(new Date(resets * 1000))}`;
  return `${percent >= window.alarm ? '🚨' : '⚠'} ${Math.round(percent)}%·${window.label}${until}`;
}
