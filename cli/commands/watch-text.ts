import type { Launch } from '../../main/core/agents/watch-settings.ts';
import { age, span } from '../../main/core/platform/clock.ts';
import { plural, preview, shellWord } from '../../main/core/platform/text.ts';
import { dollars } from '../../main/core/usage/spend/cost.ts';
import type { Attempt } from '../../main/core/watch/attempts.ts';
import type { ShownSettings } from '../../main/core/watch/configure.ts';
import type { Requested } from '../../main/core/watch/controls.ts';
import type { Hold } from '../../main/core/watch/holds.ts';
import type { Lease } from '../../main/core/watch/leases.ts';
import type { Liveness } from '../../main/core/watch/liveness.ts';
import type { Waiting, WatchStatus } from '../../main/core/watch/status.ts';
import { renderModes } from './usage-text.ts';

const MOST_WAITING = 200;

export function renderLiveness(
  { status, last_beat_age, resident, running }: Liveness,
  repos?: number,
): string {
  const start = '`legion daemon-spawn` starts one';
  const count = repos === undefined ? [] : [`repos: ${repos}`];
  if (!resident) return [`status: ${status}`, ...count, `No daemon is running; ${start}.`].join('\n');
  const { host, pid, version, build, role, port } = resident;
  return [
    `status: ${status}`,
    `host: ${host}`,
    `pid: ${pid}`,
    `version: ${version} (build ${build})`,
    ...count,
    `beat: ${last_beat_age}`,
    `role: ${role}`,
    ...(port === null ? [] : [`port: ${port}`]),
    ...(running ? [] : [`That process is gone; ${start}.`]),
    ...(running && status === 'stale'
      ? ['It has stopped beating; `legion daemon-restart` replaces it.']
      : []),
  ].join('\n');
}

export function renderStatus(status: WatchStatus, now: Date): string {
  const { halt, daily_cost: cost, problems, waiting, attempts } = status;
  const part = (heading: string, lines: string[]) =>
    lines.length > 0 ? ['', `${heading}:`, ...lines.map((line) => line.replace(/^/gm, '  '))] : [];
  const more = waiting.length - MOST_WAITING;
  return [
    renderLiveness(status, status.repos),
    `mode: ${renderModes(status.modes)}`,
    ...(cost ? [`cost today: ${dollars(cost.spent)} of ${dollars(cost.limit)}`] : []),
    ...(halt ? [`halted: ${renderHold(halt, now)}`] : []),
    ...(status.queued.length > 0 ? [`queued: ${status.queued.join(', ')}`] : []),
    ...part('problems', problems),
    ...part('waiting', [
      ...waiting.slice(0, MOST_WAITING).map((one) => renderWaiting(one, now)),
      ...(more > 0 ? [`... and ${more} more: \`legion watch status --json --full\``] : []),
    ]),
    ...part(
      'attempts',
      attempts.map((one) => renderAttempt(one, now)),
    ),
  ].join('\n');
}

function renderHold({ reason, until }: Hold, now: Date): string {
  return until ? `${reason} (${span(Date.parse(until) - now.getTime())} left)` : reason;
}

export function renderRequested({ agent, action }: Requested): string {
  return {
    spawn: `waking: ${agent}`,
    nudge: `nudging: ${agent}`,
    queued: `queued: ${agent}, until there is room under the cap`,
  }[action];
}

export function renderWaiting({ agent, verb, from, note, created_at, id, hold }: Waiting, now: Date): string {
  return [
    `${agent}: ${verb} from ${from}, ${age(created_at, now)}: ${preview(note, 80)} (id: ${id})`,
    `  ${hold ? renderHold(hold, now) : 'Its agent is being woken'}`,
  ].join('\n');
}

export function renderAttempt(attempt: Attempt, now: Date): string {
  const { id, agent, state, outcome, mode, signal_ids, created_at, ended_at, dialog, detail } = attempt;
  const length = span((ended_at ? Date.parse(ended_at) : now.getTime()) - Date.parse(created_at));
  const facts = [
    ...(attempt.host ? [`on ${attempt.host}`] : []),
    mode,
    plural(signal_ids.length, 'signal'),
    age(created_at, now),
    `ran ${length}`,
  ];
  const remark = dialog
    ? `At a dialog: ${dialog} Answer it with \`legion watch attach ${shellWord(agent)}\`.`
    : detail;
  const line = `${id} ${agent} ${state}${outcome ? ` [${outcome}]` : ''} (${facts.join(', ')})`;
  return remark ? `${line}\n  ${remark}` : line;
}

export function renderLease({ persona_id, signal_id, acquired_by_host, expires_at }: Lease): string {
  return [persona_id, signal_id, acquired_by_host, `expires ${expires_at}`].join('\t');
}

export function renderSettings({
  file,
  limits,
  ranges,
  work_hours,
  nudge_for_posts,
  launch,
  repos,
  problems,
}: ShownSettings): string {
  const line = ([key, value]: [string, unknown]) => `${key} = ${JSON.stringify(value)}`;
  const own = (of: Launch) =>
    Object.entries(of).filter((entry) => line(entry) !== line([entry[0], launch[entry[0] as keyof Launch]]));
  return [
    `# ${file}`,
    ...problems.map((problem) => `# ${problem}`),
    ...Object.entries(ranges).map(
      ([key, { about }]) => `${line([key, limits[key as keyof typeof limits]]).padEnd(34)} # ${about}`,
    ),
    ...Object.entries({
      work_hours_start: work_hours?.start ?? null,
      work_hours_end: work_hours?.end ?? null,
      nudge_for_posts,
      ...launch,
    }).map((entry) => (entry[1] === null ? `# ${entry[0]} is not set` : line(entry))),
    ...repos.flatMap((repo) => {
      const lines = own(repo.launch).map(line);
      return lines.length > 0 ? ['', `# For ${repo.name}`, ...lines] : [];
    }),
  ].join('\n');
}
