import fs from 'node:fs';
import path from 'node:path';
import { placeSession } from '../agents/checkouts.ts';
import { checkedName } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { canonicalRepo } from '../agents/repos.ts';
import { findSession, marksOf, openSession, type Session } from '../agents/sessions.ts';
import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { currentBranch } from '../platform/git.ts';
import type { Reader } from '../team/briefing.ts';
import type { HookEvent } from './event.ts';

/** One event in one session: what every hook handler is given. */
export interface Visit {
  context: Context;
  event: HookEvent;
  session: Session;
  marks: ReturnType<typeof marksOf>;
  reader: Reader;
}

/** The names of a session's marks. One that ends in a colon is followed by an id. */
export const MARK = {
  /** What is in the model's context already. Compaction clears all of these. */
  inContext: 'context:',
  lesson: 'context:lesson:',
  task: 'context:task:',
  identityChain: 'context:identity-chain',
  /** This session was handed the ask. */
  ask: 'ask:',
  holdsForAsk: 'holds:',
  /** How often Stop has continued the current turn. */
  continuations: 'continuations',
  work: 'work',
  nudged: 'nudged',
  /** Reflections up to this one were stored before the last compaction. */
  compactedAt: 'compacted-at',
  compactCheckpoint: 'compact-checkpoint',
  subagent: 'subagent:',
  /** The length of a checkout's reflog before a command of this round. */
  reflog: 'reflog:',
} as const;

/** Finds the event's session. One that began before Legion was connected is opened at its first event. */
export function visitOf(core: Core, event: HookEvent, notice: Context['notice']): Visit {
  const known = findSession(core, event.sessionId);
  const session = known && event.name !== 'SessionStart' ? known : startSession(core, event, known);
  const persona = personaOf(core, session.repo);
  const marks = marksOf(core, session);
  const context: Context = {
    ...core,
    config: { ...core.config, cwd: session.cwd },
    actor: { kind: 'agent', name: persona.agent, sessionId: session.id },
    notice,
  };
  const reader: Reader = {
    repo: session.repo,
    persona,
    onDelivered(posts) {
      for (const { kind, id } of posts) if (kind === 'ask') marks.set(MARK.ask + id, 1);
    },
  };
  return { context, event, session, marks, reader };
}

function startSession(core: Core, event: HookEvent, known: Session | undefined): Session {
  const { env } = core.config;
  const given = event.cwd || env.CLAUDE_PROJECT_DIR || core.config.cwd;
  if (!given) throw new LegionError('InvalidInput', 'The hook payload has no cwd.');
  const isGone = !fs.existsSync(given);
  // An agent may have changed folder by the time it compacts, or removed its worktree, and is still the same agent.
  const kept = event.source === 'compact' || isGone ? known : undefined;
  if (isGone && !kept && !env.LEGION_REPO) {
    throw new LegionError(
      'InvalidInput',
      `The session's folder ${given} does not exist, so its repo is unknown. Start Claude Code in the repo, or set LEGION_REPO.`,
    );
  }
  const cwd = kept?.cwd ?? path.resolve(given);
  const named = env.LEGION_REPO ? canonicalRepo(core, checkedName(env.LEGION_REPO)) : kept?.repo;
  const { repo, branch } = named ? { repo: named, branch: null } : placeSession(core, cwd);
  const pid = Number(env.CLAUDE_PID);
  return openSession(core, {
    id: event.sessionId,
    repo,
    cwd,
    branch: branch ?? currentBranch(env, cwd),
    pid: Number.isInteger(pid) && pid > 0 ? pid : null,
    socket: env.CLAUDE_CODE_MESSAGING_SOCKET || null,
  });
}
