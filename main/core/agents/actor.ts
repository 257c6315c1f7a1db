import type { Actor, Core } from '../operation/context.ts';
import { findSession } from './sessions.ts';

/** A process is an agent's when SessionStart marked its shell, or when this store knows its session. */
export function actorOfProcess(core: Core): Actor {
  const { LEGION_AGENT, CLAUDE_CODE_SESSION_ID } = core.config.env;
  const sessionId = CLAUDE_CODE_SESSION_ID || null;
  const isAgent = LEGION_AGENT || (sessionId && repoOfSession(core, sessionId) !== undefined);
  return isAgent ? actorOfSession(core, sessionId) : { kind: 'operator' };
}

/** The actor on a road that only agents use, such as MCP. */
export function actorOfSession(core: Core, sessionId: string | null): Actor {
  const name = core.config.env.LEGION_AGENT || (sessionId && repoOfSession(core, sessionId)) || null;
  return { kind: 'agent', name, sessionId };
}

/** Null when there is no store to ask. That earns the lesser rights, and lets `doctor` and `init` still run. */
function repoOfSession(core: Core, id: string): string | null | undefined {
  try {
    return findSession(core, id)?.repo;
  } catch {
    return null;
  }
}
