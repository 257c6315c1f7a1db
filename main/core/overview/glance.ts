import { OPERATOR } from '../agents/names.ts';
import { knownRepos, personaOf } from '../agents/personas.ts';
import { liveSessions } from '../agents/sessions.ts';
import type { Actor, Context } from '../operation/context.ts';
import { pendingAsks } from '../team/asks.ts';
import { unreadByOperator } from '../team/threads.ts';

/** What the navigation and the tray show at all times. */
export interface Glance {
  actor: Actor['kind'];
  /** Whether this is the sample team of `legion demo`. */
  demo: boolean;
  /** Whether no repo is known yet. */
  empty: boolean;
  /** Asks to the operator that have no reply. */
  needs_operator: number;
  unread: number;
  /** The repos in which a session is at work. */
  working: string[];
}

export function glance(context: Context): Glance {
  const working = liveSessions(context).filter(({ state }) => state === 'working');
  return {
    actor: context.actor.kind,
    demo: context.config.env.LEGION_DEMO === '1',
    empty: knownRepos(context).length === 0,
    needs_operator: pendingAsks(context, personaOf(context, OPERATOR), { directed: true }).length,
    unread: unreadByOperator(context),
    working: [...new Set(working.map(({ repo }) => repo))].sort(),
  };
}
