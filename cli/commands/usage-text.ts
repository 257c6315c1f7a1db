import { age } from '../../main/core/platform/clock.ts';
import { plural } from '../../main/core/platform/text.ts';
import type { Autonomy, Passage } from '../../main/core/usage/autonomy.ts';
import type { Budget } from '../../main/core/usage/budget.ts';
import type { HealthSample } from '../../main/core/usage/health.ts';
import type { HostHealth } from '../../main/core/usage/host.ts';
import type { RankedHost } from '../../main/core/usage/mesh-rank.ts';
import type { Modes } from '../../main/core/usage/mode.ts';
import { levelOf, percentOf } from '../../main/core/usage/pressure.ts';
import { describeSpent, minuteOf } from '../../main/core/usage/render.ts';
import { shortCount } from '../../main/core/usage/tokens.ts';
import { trendOf } from '../../main/core/usage/trend.ts';

const percent = (value: number | null) => (value === null ? '-' : `${value.toFixed(1)}%`);
const gibibytes = (bytes: number) => (bytes / 2 ** 30).toFixed(1);
const share = (used: number, total: number) =>
  `${percent(percentOf(used, total))} (${gibibytes(used)} of ${gibibytes(total)} GiB)`;

export function columns(rows: readonly string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function renderHealth(host: HostHealth, now: Date): string {
  const loads = [host.load_avg_1, host.load_avg_5, host.load_avg_15].flatMap(
    (load) => load?.toFixed(2) ?? [],
  );
  const rows = [
    [
      'Pressure:',
      `${percent(host.mean_pressure)} ${host.level}${host.mean_pressure === host.pressure ? '' : ` (last sample ${percent(host.pressure)})`}`,
    ],
    ['CPU:', `${percent(host.cpu_usage_pct)} of ${plural(host.cpu_core_count, 'core')}`],
    ...(loads.length > 0 ? [['Load:', loads.join(' ')]] : []),
    ['Memory:', share(host.mem_used_bytes, host.mem_total_bytes)],
    ...(host.swap_total_bytes ? [['Swap:', share(host.swap_used_bytes ?? 0, host.swap_total_bytes)]] : []),
    ...(host.cpu_temp_celsius === null ? [] : [['Heat:', `${host.cpu_temp_celsius} °C`]]),
    ['Agents:', String(host.agents_active)],
  ];
  const heading = `[Legion] Health of ${host.hostname} (${host.live ? 'live' : age(host.sampled_at, now)}):`;
  return [heading, ...columns(rows)].join('\n  ');
}

export function renderHistory(samples: readonly HealthSample[]): string {
  const hosts = [...Map.groupBy(samples, ({ hostname }) => hostname)].map(([hostname, own]) => {
    const { minutes, periods } = trendOf(own);
    const rows = periods.map(({ from, pressure, peak, cpu, memory, agents }) => [
      minuteOf(from),
      ...[pressure, peak, cpu, memory].map(percent),
      String(agents),
      levelOf(pressure),
    ]);
    return [
      `[Legion] Health of ${hostname}: ${plural(own.length, 'sample')}, in periods of ${plural(minutes, 'minute')}`,
      ...columns([['FROM', 'PRESSURE', 'PEAK', 'CPU', 'MEMORY', 'AGENTS', 'LEVEL'], ...rows]),
    ].join('\n  ');
  });
  return hosts.join('\n');
}

export function renderHeadroom(hosts: readonly RankedHost[], now: Date): string {
  if (hosts.length === 0) return '';
  const rows = hosts.map((host) => [
    host.hostname,
    host.score.toFixed(2),
    percent(host.fiveHourPct),
    percent(host.sevenDayPct),
    host.lastEffectiveTokens === null ? '-' : shortCount(host.lastEffectiveTokens),
    `${age(host.sampledAt, now)}${host.stale ? ' (stale)' : ''}`,
  ]);
  return columns([['HOST', 'SCORE', '5H USED', '7D USED', 'LAST TURN', 'SAMPLED'], ...rows]).join('\n');
}

function describeBudget({ spent, ceiling, remaining, resets_at }: Budget): string {
  const week = resets_at ? `resets ${minuteOf(resets_at)}` : 'the week starts at the first spend';
  return `${spent} of ${ceiling} units spent, ${remaining} left; ${week}`;
}

export function renderModes({ all, repos }: Modes): string {
  const others = repos.filter(({ mode }) => mode !== all);
  return others[0] ? `${all}, but ${others[0].mode} for ${others.map(({ repo }) => repo).join(', ')}` : all;
}

export function renderAutonomy({ budgets, modes, held }: Autonomy): string {
  const [only] = budgets.length === 1 ? budgets : [];
  return [
    ...budgets.map((budget) => `[Legion] Autonomy of ${budget.repo}: ${describeBudget(budget)}.`),
    ...(budgets.length === 0
      ? ['No repo has spent from an autonomy budget. Name one with --repo to see its ceiling.']
      : []),
    `Mode: ${only?.mode ?? renderModes(modes)}.`,
    ...(held ? [`The gate is shut: ${describeSpent(held)}.`] : []),
  ].join('\n');
}

export function renderPassage(passage: Passage): string {
  const { kind, budget } = passage;
  if (!passage.allowed)
    return `[Legion] Refused ${kind}: ${passage.reason}. For now, do only what you are asked.`;
  return passage.charged === 0
    ? `[Legion] Allowed ${kind} for ${budget.repo}, as the operator asked for it. Nothing was spent.`
    : `[Legion] Allowed ${kind} for ${budget.repo}: ${describeBudget(budget)}.`;
}
