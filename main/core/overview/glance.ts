import { readPeers } from '../agents/hosts.ts';
import { findPersona, knownRepos } from '../agents/personas.ts';
import { liveSessions } from '../agents/sessions.ts';
import { readWatchedRepos } from '../agents/watch-file.ts';
import type { Actor, Context } from '../operation/context.ts';
import { unreadByOperator } from '../team/threads.ts';
import { awaitsFirstImport } from '../transfer/legacy/locate.ts';
import { liveAttempts } from '../watch/attempts.ts';
import { findResident, type Role } from '../watch/resident.ts';
import { type Pause, readState } from '../watch/state.ts';
import { needsYou } from './needs-you.ts';

/** What the navigation and the tray show at all times. */
export interface Glance {
  actor: Actor['kind'];
  /** Whether this is the sample team of `legion demo`. */
  demo: boolean;
  /** Whether no repo is known yet, or the Rust Legion's memory has yet to follow its watch.toml in. */
  empty: boolean;
  /** How many things wait for the operator. */
  needs_you: number;
  unread: number;
  /** The agents that are at work, here or on another machine. */
  working: string[];
  pause: Pause | null;
  /** The process that wakes agents, if there is one. */
  resident: Role | null;
}

export function glance(context: Context): Glance {
  const working = liveSessions(context).filter(({ state }) => state === 'working');
  const watched = readWatchedRepos(context.config);
  const here = [...working, ...liveAttempts(context)].map(({ repo }) => findPersona(watched, repo).agent);
  const elsewhere = readPeers(context).flatMap((peer) => (peer.online ? peer.working : []));
  return {
    actor: context.actor.kind,
    demo: context.config.env.LEGION_DEMO === '1',
    empty: knownRepos(context).length === 0 || awaitsFirstImport(context),
    needs_you: needsYou(context).length,
    unread: unreadByOperator(context),
    working: [...new Set([...here, ...elsewhere])].sort(),
    pause: readState(context, 'pause'),
    resident: findResident(context.config.paths)?.role ?? null,
  };
}
