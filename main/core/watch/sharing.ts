import { hostName, onOwnClock, type Peer, readPeers } from '../agents/hosts.ts';
import { addressOf } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import type { Core } from '../operation/context.ts';
import { DAY, stamp } from '../platform/clock.ts';
import { rankedHosts } from '../usage/mesh.ts';
import type { RankedHost } from '../usage/mesh-rank.ts';
import { type Attempt, liveAttempts, stopAttempt } from './attempts.ts';
import type { Verdict, World } from './decide.ts';
import { hostsAhead, type Sharing } from './decide-host.ts';
import { type Holder, otherHolders } from './holders.ts';
import { dropRequest } from './requests.ts';
import { answersRead, markSignal } from './signals.ts';
import { readState, writeState } from './state.ts';

// The shell around the decisions of `decide-host.ts`.

const RETIRED_AFTER_MS = 7 * DAY;

/** One that has been silent for a week is taken for retired, and keeps nothing from this machine. */
export function activePeers(core: Core): Peer[] {
  const since = stamp(core.clock(), -RETIRED_AFTER_MS);
  return readPeers(core).filter(({ heard_at }) => heard_at > since);
}

interface Cluster {
  me: string;
  of(agent: string): Sharing;
  /** When a wake began, by this machine's clock. */
  startOf(wake: Pick<Attempt, 'host' | 'created_at'>): string;
}

/** Null with sync off. */
export function readCluster(core: Core): Cluster | null {
  const link = readState(core, 'link');
  if (!link) return null;
  const [me, all, holders] = [hostName(core.config), activePeers(core), otherHolders(core)];
  const ready = new Map(readState(core, 'ready_since'));
  let ranking: RankedHost[] | undefined;
  return {
    me,
    startOf({ host, created_at }) {
      const peer = all.find(({ name }) => name === host);
      return peer ? onOwnClock(peer, created_at) : created_at;
    },
    of(agent) {
      const peers = all.filter(({ agents, repos }) => [...agents, ...repos.map(addressOf)].includes(agent));
      if (peers.length > 0) ranking ??= rankedHosts(core);
      return {
        link,
        peers,
        holder: holders.find((one) => one.agent === agent) ?? null,
        ahead: link === 'up' ? hostsAhead(ranking ?? [], me, peers) : [],
        readySince: ready.get(agent) ?? null,
      };
    },
  };
}

/** The agents whose lease this machine has a use for, and what for. */
export function leasesNeeded(
  { agents }: World,
  verdicts: readonly Verdict[],
): Map<string, Holder['purpose']> {
  const starting = verdicts.filter(({ step }) => step.do === 'spawn').map(({ agent }) => agent);
  const needed = new Map<string, Holder['purpose']>();
  for (const { agent, home, carrying, sessions } of agents) {
    if (carrying || starting.includes(agent)) needed.set(agent, 'wake');
    // A session in a repo that is not watched gets no nudge, so it must not keep the agent from the others.
    else if (home && sessions.length > 0) needed.set(agent, 'session');
  }
  return needed;
}

/** What this machine owes the cluster after each decision, before any lease is let go. */
export function keepInStep(core: Core, { now, agents }: World, verdicts: readonly Verdict[]): void {
  const before = new Map(readState(core, 'ready_since'));
  const ready = verdicts
    .filter(({ step }) => step.do === 'spawn' || (step.do === 'wait' && step.hold?.code === 'preferred'))
    .map(({ agent }): [string, string] => [agent, before.get(agent) ?? stamp(now)]);
  writeState(core, 'ready_since', ready);

  const [attempts, holders] = [liveAttempts(core), otherHolders(core)];
  for (const attempt of attempts) {
    const holder = holders.find(({ agent }) => agent === attempt.agent);
    if (holder && !attempt.stop)
      stopAttempt(core, attempt, 'displaced', `Its lease lapsed, and ${holder.host} has the agent now.`);
  }
  // The agent that the operator asked for is up, and must not start again when it has finished there.
  for (const { agent, requested, sharing } of agents)
    if (requested && sharing?.holder) dropRequest(core, agent);
  // Read marks stay here, so the others would wake an agent for an answer that it has had. A wake may yet fail.
  for (const { agent } of agents.filter(({ carrying }) => !carrying))
    for (const id of answersRead(core, personaOf(core, agent))) markSignal(core, agent, id, 'handled');
}
