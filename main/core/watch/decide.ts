import type { WatchSettings } from '../agents/watch-settings.ts';
import { DAY } from '../platform/clock.ts';
import type { DailyCost } from '../usage/spend/today.ts';
import { graceHold, holderHold, linkHold, remoteHold, type Sharing } from './decide-host.ts';
import { decideNudge, type LiveSession, type Nudge } from './decide-nudge.ts';
import { type Hold, hold, holdUntil } from './holds.ts';
import type { WakeSignal } from './signals.ts';
import type { Pause } from './state.ts';

/** All that the decision rests on. */
export interface World extends Pick<WatchSettings, 'limits' | 'work_hours' | 'nudge_for_posts'> {
  now: Date;
  /** When this store first had a resident process. Null when none runs now. */
  watchingSince: string | null;
  pause: Pause | null;
  quota: { window: string; percent: number; resets_at: string | null } | null;
  limitedUntil: string | null;
  /** Null without a daily limit. */
  cost: DailyCost | null;
  pressure: number | null;
  inFlight: number;
  lastWakeAt: string | null;
  agents: AgentFacts[];
}

export interface AgentFacts {
  agent: string;
  /** The repo that it would be started in. Null when it has none in watch.toml. */
  home: string | null;
  /** Why it cannot be started there. */
  unfit: string | null;
  /** Whether it waits for the operator to start it. */
  manual: boolean;
  /** Whether the operator has asked for a wake. */
  requested: boolean;
  /** The signals of its wake, when one is under way. */
  carrying: readonly string[] | null;
  lastWakeAt: string | null;
  sessions: LiveSession[];
  signals: WakeSignal[];
  leased: readonly string[];
  /** Null with sync off. */
  sharing: Sharing | null;
}

export type Step =
  | { do: 'spawn'; repo: string; signals: WakeSignal[]; depth: number }
  | ({ do: 'nudge' } & Nudge)
  | { do: 'wait'; hold: Hold | null };

export interface Verdict {
  agent: string;
  step: Step;
  /** Each of its signals, with why it waits. Null for one that this step serves. */
  waiting: (WakeSignal & { hold: Hold | null })[];
}

/** What one prompt holds. The rest keep waiting, so that none is counted as handled unseen. */
const MOST_CARRIED = { ask: 10, answer: 5 } as const;

/** Decides every wake and nudge. The operator's requests go first, and then whoever has waited longest. */
export function decide(world: World): Verdict[] {
  let { inFlight, lastWakeAt } = world;
  return world.agents
    .map((facts) => {
      const signals = facts.signals.map((signal) => ({ ...signal, hold: ownHold(world, facts, signal) }));
      const due = signals.filter((signal) => !signal.hold);
      return { facts, signals, due, place: facts.requested ? '' : (due[0]?.created_at ?? '~') };
    })
    .sort((a, b) => (a.place === b.place ? 0 : a.place < b.place ? -1 : 1))
    .map(({ facts, signals, due }) => {
      const step = stepFor({ ...world, inFlight, lastWakeAt }, facts, due);
      if (step.do === 'spawn') [inFlight, lastWakeAt] = [inFlight + 1, world.now.toISOString()];
      const shared = step.do === 'wait' ? step.hold : null;
      return {
        agent: facts.agent,
        step,
        waiting: signals.map((one) => ({ ...one, hold: one.hold ?? shared })),
      };
    });
}

function ownHold(world: World, facts: AgentFacts, signal: WakeSignal): Hold | null {
  const { agent } = facts;
  if (facts.carrying?.includes(signal.id)) return hold('carried');
  if (facts.leased.includes(signal.id)) return hold('leased');
  if (facts.requested || signal.mark === 'retry') return null;
  if (signal.mark === 'handled') return hold('unanswered', agent);
  if (signal.mark === 'dismissed') return hold('dismissed', agent);
  if (signal.mark === 'given-up') return hold('given-up', agent, signal.failures);
  if (facts.carrying && facts.sessions.length === 0) return null;
  const { max_chain_depth } = world.limits;
  if (max_chain_depth > 0 && signal.depth >= max_chain_depth) return hold('chain', agent, signal.depth);
  const isOld = world.watchingSince && Date.parse(signal.created_at) < Date.parse(world.watchingSince) - DAY;
  return isOld ? hold('old', agent) : null;
}

function stepFor(world: World, facts: AgentFacts, due: WakeSignal[]): Step {
  const wait = (held: Hold | null): Step => ({ do: 'wait', hold: held });
  if (facts.carrying && facts.sessions.length === 0) return wait(hold('awake'));
  // The operator's own request passes whatever the operator could lift.
  const halt = world.watchingSince ? (facts.requested ? null : hostHalt(world)) : hold('no-daemon');
  const manual = facts.manual && !facts.requested ? hold('manual', facts.agent) : null;
  if (facts.sessions.length > 0) {
    const nudge = facts.home ? decideNudge(world, facts, due) : hold('live');
    if ('code' in nudge) return wait(nudge);
    // A second try belongs to the nudge that the operator has let through.
    if (manual && nudge.tries === 1) return wait(manual);
    return halt ? wait(halt) : { do: 'nudge', ...nudge };
  }
  if (due.length === 0 && !facts.requested) return wait(null);
  const { sharing } = facts;
  const elsewhere = sharing && holderHold(sharing);
  if (elsewhere) return wait(elsewhere);
  if (!facts.home) {
    const remote = sharing && remoteHold(sharing);
    // Without a daemon, nothing leaves this machine.
    return wait(remote ? (world.watchingSince ? remote : halt) : hold('unwatched'));
  }
  const held = manual ?? halt ?? spawnHold(world, facts, due);
  if (held) return wait(held);

  const first = (kind: WakeSignal['kind']) =>
    due.filter((one) => one.kind === kind && !one.card).slice(0, MOST_CARRIED[kind]);
  const card = due.findLast((one) => one.card);
  const signals = [...(card ? [card] : []), ...first('ask'), ...first('answer')];
  const depth = facts.requested ? 1 : 1 + Math.max(...signals.map((one) => one.depth));
  return { do: 'spawn', repo: facts.home, signals, depth };
}

/** What stops nudges and spawns alike, since both cost a model turn. */
export function hostHalt({ now, pause, quota, limitedUntil, cost, limits }: World): Hold | null {
  if (pause) return hold('paused', pause.by);
  if (cost && cost.spent >= limits.daily_cost_limit)
    return { ...hold('cost', cost.spent, limits.daily_cost_limit), until: cost.resets_at };
  if (quota) return { ...hold('quota', quota.window, quota.percent), until: quota.resets_at };
  return limitedUntil ? holdUntil(Date.parse(limitedUntil), now, hold('limited')) : null;
}

export function pressureHold({ pressure, limits: { health_threshold_pct: threshold } }: World): Hold | null {
  return pressure !== null && pressure >= threshold ? hold('pressure', pressure, threshold) : null;
}

function spawnHold(world: World, facts: AgentFacts, due: readonly WakeSignal[]): Hold | null {
  const { now, limits } = world;
  const most = limits.max_concurrent_wakes;
  const cap = most > 0 && world.inFlight >= most ? hold('cap', most) : null;
  if (facts.unfit) return hold('unfit', facts.unfit);
  const { sharing } = facts;
  const unlinked = sharing && linkHold(sharing);
  if (unlinked) return unlinked;
  if (facts.requested) return cap;

  // A time ahead of the clock means that the clock was set back, and must not hold wakes until it catches up.
  const gap = (last: string | null, secs: number, held: Hold) =>
    last && Date.parse(last) <= now.getTime() ? holdUntil(Date.parse(last) + secs * 1000, now, held) : null;
  // A retry always cools down, or an agent that cannot start would use up its tries in a second.
  const isWaived = due.some(({ urgent, failures }) => failures === 0 && (urgent || isWorkHour(world)));
  return (
    pressureHold(world) ??
    (isWaived ? null : gap(facts.lastWakeAt, limits.cooldown_secs, hold('cooldown'))) ??
    cap ??
    gap(world.lastWakeAt, limits.stagger_secs, hold('stagger')) ??
    (sharing && graceHold(sharing, now, limits.peer_grace_secs))
  );
}

function isWorkHour({ now, work_hours }: World): boolean {
  if (!work_hours) return false;
  const [hour, { start, end }] = [now.getHours(), work_hours];
  return start <= end ? hour >= start && hour < end : hour >= start || hour < end;
}
