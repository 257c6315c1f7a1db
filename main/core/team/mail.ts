import { type Persona, personaOf } from '../agents/personas.ts';
import { actAs } from '../agents/repos.ts';
import { liveSessions } from '../agents/sessions.ts';
import { type Context, type Core, sessionIdOf } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { messageOf } from '../platform/errors.ts';
import { appendRecords } from '../platform/jsonl.ts';
import { pendingAsks } from './asks.ts';
import {
  BY_PERSONA,
  countPosts,
  newestPostSeq,
  type Post,
  personaParams,
  RESOLVED,
  selectPosts,
  TO_EVERYONE,
  TO_PERSONA,
  UNEXPIRED,
} from './post.ts';
import type { RepoInput } from './schemas.ts';

// Mail belongs to an agent, and each piece is delivered once, to one of its sessions. Everything up to
// `settled_seq` is dealt with; what was delivered out of order above it is listed in `deliveries`.

/** A post on its way to one agent. */
export interface Mail extends Post {
  /** Whether that agent owes it a reply. */
  owed: boolean;
}

const BATCH = 50;

const mailbox = (column: string) => `(SELECT ${column} FROM mailboxes WHERE agent = @agent)`;
export const UNDELIVERED = `p.seq > coalesce(${mailbox('settled_seq')}, 0) AND +${UNEXPIRED} AND r.archived_at IS NULL
  AND NOT ${BY_PERSONA} AND NOT EXISTS (SELECT 1 FROM deliveries d WHERE d.agent = @agent AND d.seq = p.seq)`;
/** An answer still arrives when its thread was resolved before the asker looked. */
const DIRECTED = `+${TO_PERSONA} AND (p.kind != 'ask' OR NOT ${RESOLVED})`;
const GENERAL = `(p.kind = 'musing' OR +${TO_EVERYONE}) AND p.seq > ${mailbox('joined_seq')} AND NOT ${RESOLVED}`;
const WAITING = `${UNDELIVERED} AND (${DIRECTED} OR ${GENERAL})`;

/** The SQL test for a reply to something that one of `sessions`, a parameter that holds a JSON list, wrote. */
export const repliesTo = (
  sessions: string,
) => `coalesce(+${TO_PERSONA}, false) AND EXISTS (SELECT 1 FROM reflections asked
  WHERE asked.id = coalesce(p.resolves, r.parent_id) AND asked.session_id IN (SELECT value FROM json_each(${sessions})))`;

/** The SQL test for one session's mail. A reply waits for the session that it replies to, if that is among `@others`. */
export const waitingFor = (which: 'all' | 'directed') =>
  `${which === 'all' ? WAITING : `${UNDELIVERED} AND ${DIRECTED}`} AND NOT (${repliesTo('@others')})`;

/** A new reader gets the signals addressed to it, but no backlog of musings and broadcasts before `since`. */
export function openMailbox(core: Core, { agent }: Persona, since?: string): void {
  core.store.write((tx) => {
    if (core.store.number('SELECT 1 FROM mailboxes WHERE agent = @agent', { agent })) return;
    const first =
      since && core.store.number('SELECT min(seq) FROM reflections WHERE created_at >= @since', { since });
    const joined = first ? first - 1 : newestPostSeq(core);
    tx.run('INSERT INTO mailboxes VALUES (@agent, @joined, 0, NULL)', { agent, joined });
  });
}

/** The next mail for the calling session, oldest first. Looking delivers nothing. */
export function waitingMail(context: Context, persona: Persona, which: 'all' | 'directed' = 'all'): Mail[] {
  const others = liveSessions(context)
    .filter(({ id, repo }) => id !== sessionIdOf(context) && persona.repos.includes(repo))
    .map(({ id }) => id);
  const posts = selectPosts(context, `WHERE ${waitingFor(which)} ORDER BY p.seq LIMIT ${BATCH}`, {
    ...personaParams(persona),
    others: JSON.stringify(others),
  });
  const owed = posts.some((post) => post.kind === 'ask') ? pendingAsks(context, persona) : [];
  return posts.map((post) => ({ ...post, owed: owed.some((ask) => ask.id === post.id) }));
}

/** Whether a signal's recipient was handed it, or has read the bullpen since. */
export function hasReached(core: Core, { seq, recipient }: Post): boolean {
  const sql = `SELECT @seq <= max(settled_seq, coalesce(read_seq, 0))
    OR EXISTS (SELECT 1 FROM deliveries WHERE agent = @agent AND seq = @seq) FROM mailboxes WHERE agent = @agent`;
  return core.store.number(sql, { seq, agent: personaOf(core, recipient ?? '').agent }) === 1;
}

export function countWaitingMail(core: Core, persona: Persona): number {
  return countPosts(core, WAITING, personaParams(persona));
}

/** The newest undelivered musings and broadcasts that ask nothing, and how many there are. */
export function waitingNews(core: Core, persona: Persona, limit: number): { posts: Post[]; total: number } {
  const where = `${UNDELIVERED} AND ${GENERAL} AND p.kind != 'ask'`;
  const params = { ...personaParams(persona), limit };
  return {
    posts: selectPosts(core, `WHERE ${where} ORDER BY p.seq DESC LIMIT @limit`, params),
    total: countPosts(core, where, params),
  };
}

/** Passes over every waiting musing and broadcast, once a digest has stood in for them. */
export function skipNews(core: Core, { agent }: Persona): void {
  const params = { agent, newest: newestPostSeq(core) };
  core.store.write((tx) => tx.run('UPDATE mailboxes SET joined_seq = @newest WHERE agent = @agent', params));
}

/** Call it in the transaction that read the mail, so that two readers never get the same piece. */
export function markDelivered(
  context: Context,
  repo: string,
  persona: Persona,
  posts: readonly Post[],
): void {
  const { agent } = persona;
  context.store.write((tx) => {
    const fresh = posts.filter(
      ({ seq }) =>
        tx.run(
          `INSERT OR IGNORE INTO deliveries SELECT @agent, @seq WHERE @seq > ${mailbox('settled_seq')}`,
          { agent, seq },
        ).changes,
    );
    const [next] = selectPosts(context, `WHERE ${WAITING} ORDER BY p.seq LIMIT 1`, personaParams(persona));
    const settled = next ? next.seq - 1 : newestPostSeq(context);
    tx.run('UPDATE mailboxes SET settled_seq = @settled WHERE agent = @agent AND settled_seq < @settled', {
      agent,
      settled,
    });
    tx.run('DELETE FROM deliveries WHERE agent = @agent AND seq <= @settled', { agent, settled });
    if (fresh.length === 0) return;
    tx.changed('mailboxes', agent);
    tx.afterCommit(() => logDeliveries(context, repo, fresh));
  });
}

function logDeliveries({ config, clock, notice }: Context, repo: string, posts: readonly Post[]): void {
  const ts = stamp(clock()).replace('Z', '+00:00');
  try {
    appendRecords(
      config.paths.deliveries,
      posts.map(({ id }) => ({ ts, lane: 'hook', repo, reflection_id: id })),
    );
  } catch (error) {
    notice(`The mail was delivered, but not logged: ${messageOf(error)}`);
  }
}

export function inbox(context: Context, input: RepoInput): { repo: string; mail: Mail[] } {
  const repo = actAs(context, input.repo);
  const persona = personaOf(context, repo);
  return context.store.write(() => {
    openMailbox(context, persona);
    const mail = waitingMail(context, persona);
    markDelivered(context, repo, persona, mail);
    if (mail.length === BATCH && waitingMail(context, persona).length > 0)
      context.notice(`An inbox gives ${BATCH} posts at a time. Run it again for the rest.`);
    return { repo, mail };
  });
}
