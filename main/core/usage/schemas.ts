import * as z from 'zod/mini';
import { count, described, flag, label, optional, repo } from '../operation/fields.ts';
import { BURN_RATE_THRESHOLD } from './budget.ts';

export const span = z
  .string()
  .check(z.trim(), z.regex(/^[1-9]\d{0,4}[hm]$/i, 'must be hours or minutes, as in 24h or 30m'));

export const health = z.strictObject({ 'all-hosts': flag('Every host that has samples, not only this one') });
export type HealthInput = z.output<typeof health>;

export const chart = z.strictObject({ history: span, host: optional(label, 'Left out, this one') });
export type ChartInput = z.output<typeof chart>;

export const history = z.strictObject({ history: span, ...health.shape });
export type HistoryInput = z.output<typeof history>;

export const pick = z.strictObject({
  exclude: optional(label, 'Hosts to pass over, separated by commas'),
  repo: optional(label, 'Only hosts that watch this repo'),
  'for-task': optional(label, 'A task to name in the JSON; it does not change the choice'),
});
export type PickInput = z.output<typeof pick>;

export const status = z.strictObject({
  repo: optional(label, 'The repo; left out, the one you are in, or else every repo'),
});
export type StatusInput = z.output<typeof status>;

export const mode = z.strictObject({
  mode: optional(z.enum(['manual', 'auto']), 'The mode to set; left out, it is only shown'),
  repo: optional(label, 'For this repo only; left out, for all, wherever you are'),
});
export type ModeInput = z.output<typeof mode>;

const PERCENT = 'must be a percentage from 1 to 100';

export const gate = z.strictObject({
  repo,
  kind: described(
    z.enum(['self-accept', 'free-time']),
    'Taking an item unasked, or work of its own choosing',
  ),
  cost: described(z._default(count(1, 1000), 1), 'The units to spend'),
  'burn-rate-threshold': described(
    z._default(z.number(PERCENT).check(z.minimum(1, PERCENT), z.maximum(100, PERCENT)), BURN_RATE_THRESHOLD),
    'Refuse from this percentage of either rate limit; only the operator may raise it',
  ),
  operator: flag('The operator asked for this work: pass without spending, and audit that'),
});
export type GateInput = z.output<typeof gate>;
