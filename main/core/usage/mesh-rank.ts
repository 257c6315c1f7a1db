/** A host's newest figures, under the names that `--json` gives them. */
export interface Host {
  hostname: string;
  fiveHourPct: number | null;
  sevenDayPct: number | null;
  lastEffectiveTokens: number | null;
  sampledAt: string;
}

export type RankedHost = Host & { score: number; ageSecs: number; stale: boolean };

const UNKNOWN_PCT = 50;
/** A sample from further in the future comes from a clock that cannot be trusted. */
const SKEW_SECS = 60;

/** Fresh hosts first, and then the most headroom. */
export function rankHosts(hosts: readonly Host[], now: Date, staleSecs: number): RankedHost[] {
  const aged = hosts.map((host) => {
    const seconds = (now.getTime() - Date.parse(host.sampledAt)) / 1000;
    return { ...host, ageSecs: Math.trunc(seconds) || 0, stale: seconds > staleSecs || seconds < -SKEW_SECS };
  });
  const typical = median(aged.flatMap((host) => (host.stale ? [] : (host.lastEffectiveTokens ?? []))));
  return aged
    .map((host) => ({ ...host, score: scoreOf(host, typical) }))
    .sort(
      (a, b) =>
        Number(a.stale) - Number(b.stale) || b.score - a.score || a.hostname.localeCompare(b.hostname),
    );
}

function scoreOf({ fiveHourPct, sevenDayPct, lastEffectiveTokens }: Host, typical: number | null): number {
  const ratio = lastEffectiveTokens && typical ? lastEffectiveTokens / typical : 1;
  const burn = 100 * Math.min(1, Math.max(0, 2 - ratio));
  const score =
    0.5 * (100 - (fiveHourPct ?? UNKNOWN_PCT)) + 0.4 * (100 - (sevenDayPct ?? UNKNOWN_PCT)) + 0.1 * burn;
  return Math.round(score * 100) / 100;
}

function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}
