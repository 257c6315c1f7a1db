import type { Context, Core } from '../operation/context.ts';
import { DAY, HOUR, stamp } from '../platform/clock.ts';
import { identify, isAlive } from '../platform/processes.ts';
import { isRunning } from '../platform/spawn.ts';
import { registerRepo } from './checkouts.ts';

export type SessionState = 'working' | 'idle' | 'ended';

/** One Claude Code session, as its hooks have reported it. */
export interface Session {
  id: string;
  repo: string;
  cwd: string;
  branch: string | null;
  /** The client's process, when the hook was told it. */
  pid: number | null;
  /** Tells that process from a later one with its pid. Null where that costs too much for a hook. */
  birth: string | null;
  /** Where the client takes messages from other processes. */
  socket: string | null;
  /** How many wakes in a row led to its turn, when a nudge began that turn. */
  wake_depth: number | null;
  state: SessionState;
  started_at: string;
  last_seen_at: string;
}

export function findSession({ store }: Core, id: string): Session | undefined {
  return store.get<Session>('SELECT * FROM sessions WHERE id = @id', { id });
}

/** Records a session as idle. One that is resumed keeps its start and its marks. */
export function openSession(
  core: Core,
  found: Pick<Session, 'id' | 'repo' | 'cwd' | 'branch' | 'pid'> & Partial<Pick<Session, 'socket'>>,
): Session {
  const now = stamp(core.clock());
  return core.store.write((tx) => {
    const { started_at = now, wake_depth = null } = findSession(core, found.id) ?? {};
    const birth = (process.platform === 'linux' && found.pid && identify(found.pid)?.birth) || null;
    const session = {
      socket: null,
      ...found,
      birth,
      wake_depth,
      state: 'idle' as const,
      started_at,
      last_seen_at: now,
    };
    tx.run(
      `INSERT INTO sessions
       VALUES (@id, @repo, @cwd, @branch, @pid, @state, @started_at, @last_seen_at, @birth, @socket, @wake_depth)
       ON CONFLICT DO UPDATE SET repo = @repo, cwd = @cwd, branch = @branch, pid = @pid, state = @state,
         last_seen_at = @last_seen_at, birth = @birth, socket = @socket`,
      session,
    );
    tx.changed('sessions', found.id);
    registerRepo(core, found.repo);
    return session;
  });
}

/** Notes that a session was heard from. Only a new state goes to the change log. */
export function touchSession({ store, clock }: Core, { id }: Session, state: SessionState): void {
  store.write((tx) => {
    const params = { id, state, now: stamp(clock()) };
    if (tx.run('UPDATE sessions SET state = @state WHERE id = @id AND state != @state', params).changes) {
      tx.changed('sessions', id);
    }
    tx.run('UPDATE sessions SET last_seen_at = @now WHERE id = @id', params);
  });
}

/** A killed client sends no SessionEnd, so its process decides. Without its birth, a time limit covers a reused pid. */
export function isLive(session: Session, now: Date): boolean {
  if (session.state === 'ended') return false;
  if (session.pid === null) return session.last_seen_at > stamp(now, -HOUR);
  const { pid, birth } = session;
  return birth ? isAlive({ pid, birth }) : session.last_seen_at > stamp(now, -7 * DAY) && isRunning(pid);
}

export function liveSessions({ store, clock }: Core): Session[] {
  return store
    .all<Session>("SELECT * FROM sessions WHERE state != 'ended' AND last_seen_at > @since", {
      since: stamp(clock(), -30 * DAY),
    })
    .filter((session) => isLive(session, clock()));
}

/** When a session in this repo was last heard from. */
export function lastSeen({ store }: Core, repo: string): string | null {
  const sql = 'SELECT max(last_seen_at) FROM sessions WHERE repo = @repo';
  return store.column<string | null>(sql, { repo })[0] ?? null;
}

/** A session's named counters, with which hooks remember what they have already done. */
export function marksOf({ store }: Core, { id }: Session) {
  const get = (mark: string) =>
    store.number('SELECT value FROM session_marks WHERE session_id = @id AND mark = @mark', { id, mark });
  const set = (mark: string, value: number) => {
    store.write((tx) =>
      tx.run('INSERT OR REPLACE INTO session_marks VALUES (@id, @mark, @value)', { id, mark, value }),
    );
  };
  return {
    get,
    set,
    /** Returns the new count, so that 1 means the first time. */
    add: (mark: string, amount = 1) =>
      store.write(() => {
        set(mark, get(mark) + amount);
        return get(mark);
      }),
    /** Every mark that starts with `prefix`, by the rest of its name. */
    under: (prefix: string) =>
      store.all<{ rest: string; value: number }>(
        `SELECT substr(mark, length(@prefix) + 1) AS rest, value FROM session_marks
         WHERE session_id = @id AND instr(mark, @prefix) = 1`,
        { id, prefix },
      ),
    clear: (prefix: string) => {
      const sql = 'DELETE FROM session_marks WHERE session_id = @id AND instr(mark, @prefix) = 1';
      store.write((tx) => tx.run(sql, { id, prefix }));
    },
  };
}

/** How many wakes in a row led to what the caller is doing for `agent`. */
export function wakeDepthOf(context: Context, agent: string): number {
  const { actor, store, config } = context;
  const nudged =
    actor.kind === 'agent' && actor.sessionId ? findSession(context, actor.sessionId)?.wake_depth : null;
  // Over HTTP the caller has no name and no environment, and is taken for the agent that it writes as.
  const isAnonymous = actor.kind === 'agent' && actor.name === null;
  const sql = 'SELECT depth FROM wake_attempts WHERE agent = @agent AND ended_at IS NULL';
  return (
    nudged ??
    (isAnonymous
      ? store.number(sql, { agent })
      : Number.parseInt(config.env.LEGION_WAKE_DEPTH ?? '', 10) || 0)
  );
}
