/** One number at the top of watch.toml. */
export interface Limit {
  fallback: number;
  least: number;
  most: number;
  about: string;
  /** Whether it is set with decimals. */
  isMoney?: boolean;
}

const WEEK = 7 * 24 * 3600;
const limit = (fallback: number, least: number, most: number, about: string): Limit => ({
  ...{ fallback, least, most },
  about,
});

export const LIMITS = {
  max_concurrent_wakes: limit(4, 0, 1000, 'The most woken agents at one time; 0 for no cap'),
  cooldown_secs: limit(300, 0, WEEK, 'The least time between two wakes of one agent'),
  stagger_secs: limit(15, 0, WEEK, 'The least time between any two wakes'),
  session_budget_secs: limit(1800, 0, WEEK, 'How long a woken agent may run; 0 for no deadline'),
  max_redelivery_attempts: limit(3, 0, 100, 'How often a failed wake is tried again'),
  max_chain_depth: limit(8, 0, 1000, 'How many wakes in a row agents may cause; 0 for no limit'),
  daily_cost_limit: {
    ...limit(0, 0, 1_000_000, "The day's cost in dollars at which wakes wait; 0 for no limit"),
    isMoney: true,
  } as Limit,
  health_threshold_pct: limit(80, 1, 1000, 'The host pressure at which wakes wait; over 100 for never'),
  quota_panic_threshold_pct: limit(99, 1, 1000, 'The share of a usage limit at which wakes wait'),
  usage_limit_retry_secs: limit(900, 1, WEEK, 'The wait after a usage limit whose reset is unknown'),
  submit_confirm_budget_secs: limit(60, 1, WEEK, 'How long a woken agent has to take its prompt'),
  persona_lease_ttl_secs: limit(600, 1, WEEK, 'How long a lease outlasts its last renewal'),
  peer_grace_secs: limit(10, 0, 3600, 'How long a wake is left to a machine with more headroom'),
  health_poll_secs: limit(5, 1, 60, 'The time between samples of host health'),
  health_window_size: limit(6, 1, 1000, 'How many samples the pressure is averaged over'),
  poll_interval_secs: limit(30, 1, WEEK, 'The longest time between looks at the mail when nothing changes'),
  retention_days: limit(7, 1, 3650, "How long samples and woken agents' screens are kept"),
} as const;

export type Limits = Record<keyof typeof LIMITS, number>;
