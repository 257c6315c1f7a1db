import { personaOf } from '../agents/personas.ts';
import { resolveRepo } from '../agents/repos.ts';
import { readWatchSettings } from '../agents/watch-settings.ts';
import type { Context, Core } from '../operation/context.ts';
import { isBy } from '../team/asks.ts';
import { loadVerbs } from '../team/verbs.ts';
import { type Modes, readModes } from '../usage/mode.ts';
import { type Attempt, selectAttempts } from './attempts.ts';
import { decide, hostHalt, pressureHold, type Verdict } from './decide.ts';
import type { Hold } from './holds.ts';
import { type Liveness, liveness } from './liveness.ts';
import { findResident } from './resident.ts';
import type { HistoryInput, StatusInput } from './schemas.ts';
import { type Pause, readState } from './state.ts';
import { readWorld } from './world.ts';

/** A signal that no wake has settled, and why not. A null hold means that its wake is starting. */
export type Waiting = Verdict['waiting'][number] & { agent: string };

export interface WatchStatus extends Liveness {
  repos: number;
  modes: Modes;
  pause: Pause | null;
  /** What holds every wake on this host. */
  halt: Hold | null;
  /** In dollars. Null without a daily limit. */
  daily_cost: { spent: number; limit: number } | null;
  /** The agents that the operator has asked for, and that wait for room under the cap. */
  queued: string[];
  /** Settings that are broken or have no effect, and repos whose agent cannot start. */
  problems: string[];
  waiting: Waiting[];
  /** Those under way, and then the latest. */
  attempts: Attempt[];
}

/** What the daemon would decide now. */
export function currentVerdicts(core: Core) {
  const settings = readWatchSettings(core.config);
  // The sample team has no daemon, and shows what one would say.
  const isWatched = core.config.env.LEGION_DEMO === '1' || findResident(core.config.paths) !== null;
  const since = readState(core, 'watching_since') ?? core.clock().toISOString();
  const world = readWorld(core, settings, isWatched ? since : null);
  return { settings, world, verdicts: decide(world) };
}

const waitingIn = (verdicts: readonly Verdict[]): Waiting[] =>
  verdicts.flatMap(({ agent, waiting }) => waiting.map((signal) => ({ ...signal, agent })));

export function watchStatus(core: Core, input: StatusInput): WatchStatus {
  const { settings, world, verdicts } = currentVerdicts(core);
  const problems = [...settings.problems, ...new Set(Object.values(readState(core, 'unfit') ?? {}))];
  problems.push(
    ...(world.cost?.caveats ?? []).map((caveat) => `The daily cost limit may hold too late. ${caveat}`),
  );
  loadVerbs({ config: core.config, notice: (problem) => problems.push(problem) });
  return {
    ...liveness(core, input['stale-after-secs']),
    repos: settings.repos.length,
    modes: readModes(core),
    pause: world.pause,
    halt: hostHalt(world) ?? pressureHold(world),
    daily_cost: world.cost && { spent: world.cost.spent, limit: world.limits.daily_cost_limit },
    queued: world.agents.filter(({ requested }) => requested).map(({ agent }) => agent),
    problems,
    waiting: waitingIn(verdicts),
    attempts: [
      // The plus keeps SQLite on the index of the few live ones.
      ...selectAttempts(core, 'WHERE ended_at IS NULL ORDER BY +seq DESC'),
      ...selectAttempts(core, 'WHERE ended_at IS NOT NULL ORDER BY created_at DESC, seq DESC LIMIT @recent', {
        recent: input.recent,
      }),
    ],
  };
}

/** Newest first: by time, since imported wakes arrive after later ones. */
export function wakeHistory(core: Core, { agent, limit }: HistoryInput): Attempt[] {
  return selectAttempts(
    core,
    `${agent ? 'WHERE agent = @agent' : ''} ORDER BY created_at DESC, seq DESC LIMIT @limit`,
    {
      agent: agent ? personaOf(core, agent).agent : null,
      limit,
    },
  );
}

/** Holds that only pass when somebody does something. */
const STUCK: readonly Hold['code'][] = [
  'given-up',
  'chain',
  'unfit',
  'unwatched',
  'unanswered',
  'dismissed',
  'old',
  'manual',
  'offline',
  'stranded',
];

/** What a repo has asked of other agents that no wake is going to bring a reply to. */
export function stuckAsks(context: Context, input: { repo?: string | undefined }): Waiting[] {
  const asker = personaOf(context, resolveRepo(context, input.repo));
  return waitingIn(currentVerdicts(context).verdicts).filter(
    ({ kind, from, hold }) =>
      kind === 'ask' && isBy({ repo: from }, asker) && hold && STUCK.includes(hold.code),
  );
}
