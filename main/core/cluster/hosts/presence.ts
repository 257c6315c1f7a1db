import * as z from 'zod/mini';
import type { Announcement } from '../../agents/hosts.ts';
import type { HealthSample } from '../../usage/health.ts';

/** What a node keeps on the server under its own key, with times on its own clock. */
export interface Presence {
  node: string;
  at: string;
  /** `stopped` is a resident process that ended, and `left` a node that is out of the cluster. */
  state: 'running' | 'stopped' | 'left';
  announcement: Announcement;
  health: Omit<HealthSample, 'hostname'> | null;
}

const time = z.iso.datetime();
const word = z.string().check(z.minLength(1), z.maxLength(300));
const names = z.array(z.string());
const [maybe, maybeInt] = [z.nullable(z.number()), z.nullable(z.int())];

/** Fields that a later Legion adds are dropped. */
export const presence: z.ZodMiniType<Presence> = z.object({
  node: word,
  at: time,
  state: z.enum(['running', 'stopped', 'left']),
  announcement: z.object({
    ...{ name: word, version: word, hold: z.nullable(z.string()) },
    ...{ agents: names, repos: names, live: names, working: names },
    owners: z.array(z.tuple([z.string(), z.string()])),
    ...{ unsent: z.int(), unread: z.int(), read_seq: z.int() },
    limits: z.nullable(
      z.object({
        ...{ five_hour_pct: maybe, five_hour_resets_at: maybeInt },
        ...{ seven_day_pct: maybe, seven_day_resets_at: maybeInt },
        ...{ last_effective_tokens: maybe, sampled_at: time },
      }),
    ),
  }),
  health: z.nullable(
    z.object({
      ...{ id: word, sampled_at: time, agents_active: z.int(), pressure: z.number() },
      ...{ cpu_usage_pct: z.number(), cpu_core_count: z.int(), cpu_temp_celsius: maybe },
      ...{ load_avg_1: maybe, load_avg_5: maybe, load_avg_15: maybe },
      ...{ mem_total_bytes: z.int(), mem_used_bytes: z.int(), mem_usage_pct: z.number() },
      ...{ swap_total_bytes: maybeInt, swap_used_bytes: maybeInt },
    }),
  ),
});

/**
 * The part of a presence that is told at once when it changes. The rest moves all the time, and waits for
 * the next beat: samples, and how large a backlog is.
 */
export function newsOf({ state, announcement }: Pick<Presence, 'state' | 'announcement'>): string {
  const { name, version, agents, repos, owners, live, working, hold, limits } = announcement;
  const figures = [limits?.five_hour_pct, limits?.seven_day_pct];
  return JSON.stringify([state, name, version, agents, repos, owners, live, working, hold !== null, figures]);
}

export const backlogOf = ({ unsent, unread }: Announcement): number => unsent + unread;
