import type { Limit, Limits } from '../../../main/core/agents/watch-limits.ts';
import type { Input } from '../../../main/core/api/registry.ts';
import type { ShownSettings } from '../../../main/core/watch/configure.ts';

// The form's fields as text, and the way back from text to the values of watch.toml.

export type Values = Input<'watch.configure'>['values'];
type Hour = 'work_hours_start' | 'work_hours_end';
export type FieldName = keyof Limits | Hour | 'nudge_for_posts' | 'spawn_mode' | 'agent_command';
export type Texts = Partial<Record<FieldName, string>>;

/** Each limit's title and unit, in the order shown. */
export const LIMIT_WORDS: Record<keyof Limits, [title: string, unit: string]> = {
  max_concurrent_wakes: ['Agents at once', 'agents'],
  cooldown_secs: ['Cooldown', 'seconds'],
  session_budget_secs: ['Deadline', 'seconds'],
  max_chain_depth: ['Chain depth', 'wakes'],
  daily_cost_limit: ['Daily cost limit', 'dollars'],
  stagger_secs: ['Stagger', 'seconds'],
  max_redelivery_attempts: ['Retries', 'times'],
  health_threshold_pct: ['Pressure threshold', '%'],
  quota_panic_threshold_pct: ['Quota threshold', '%'],
  usage_limit_retry_secs: ['Wait after a usage limit', 'seconds'],
  submit_confirm_budget_secs: ['Time to start', 'seconds'],
  persona_lease_ttl_secs: ['Lease', 'seconds'],
  peer_grace_secs: ['Wait for a better machine', 'seconds'],
  health_poll_secs: ['Health interval', 'seconds'],
  health_window_size: ['Health window', 'samples'],
  poll_interval_secs: ['Mail interval', 'seconds'],
  retention_days: ['Retention', 'days'],
};

const HOURS: Record<Hour, Pick<Limit, 'least' | 'most' | 'isMoney'>> = {
  work_hours_start: { least: 0, most: 23 },
  work_hours_end: { least: 0, most: 24 },
};

export const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);

export function textsOf({ limits, work_hours, nudge_for_posts, launch }: ShownSettings): Texts {
  return {
    ...Object.fromEntries(Object.entries(limits).map(([name, value]) => [name, String(value)])),
    work_hours_start: String(work_hours?.start ?? ''),
    work_hours_end: String(work_hours?.end ?? ''),
    nudge_for_posts: String(nudge_for_posts),
    spawn_mode: launch.spawn_mode,
    agent_command: launch.agent_command.join('\n'),
  };
}

/** The values that differ from the file's, and what is wrong with the others. An empty field is the default. */
export function readEdits(edits: Texts, settings: ShownSettings): { values: Values; errors: Texts } {
  const saved = textsOf(settings);
  const ranges = { ...settings.ranges, ...HOURS };
  const values: Values = {};
  const errors: Texts = {};
  for (const [name, typed] of Object.entries(edits) as [FieldName, string][]) {
    const text = typed.trim();
    if (typed === saved[name]) continue;
    if (text === '') values[name] = null;
    else if (name === 'nudge_for_posts') values[name] = text === 'true';
    else if (name === 'spawn_mode') values[name] = text === 'print' ? 'print' : 'pty';
    else if (name === 'agent_command') values[name] = linesOf(text);
    else {
      const { least, most, isMoney } = ranges[name];
      const [form, wanted] = isMoney
        ? [/^\d+(\.\d\d?)?$/, 'an amount such as 12.50,']
        : [/^\d+$/, 'a whole number'];
      if (form.test(text) && Number(text) >= least && Number(text) <= most) values[name] = Number(text);
      else errors[name] = `Give ${wanted} from ${least} to ${most.toLocaleString('en')}.`;
    }
  }
  const { work_hours_start: start, work_hours_end: end } = { ...saved, ...edits };
  if (!start?.trim() !== !end?.trim())
    errors[start?.trim() ? 'work_hours_end' : 'work_hours_start'] = 'Give both hours, or neither.';
  return { values, errors };
}
