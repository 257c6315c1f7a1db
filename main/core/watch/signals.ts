import { OPERATOR } from '../agents/names.ts';
import type { Persona } from '../agents/personas.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { tick } from '../store/facts.ts';
import { rowKey } from '../store/outbox.ts';
import { OWED, withBroadcasts } from '../team/asks.ts';
import { UNDELIVERED } from '../team/mail.ts';
import { POSTS, personaParams, TO_EVERYONE, TO_PERSONA, UNEXPIRED } from '../team/post.ts';

/**
 * What an agent's wakes have made of a signal. `handled`: a wake carried it and ended well. `retry`: one
 * did not. `given-up`: too many did not. `dismissed`: the operator wants no wake for it.
 */
export type Mark = 'handled' | 'retry' | 'given-up' | 'dismissed';

/** An ask that an agent has not replied to, or an answer that it has not read. */
export interface WakeSignal {
  id: string;
  seq: number;
  kind: 'ask' | 'answer';
  from: string;
  recipient: string;
  verb: string;
  /** Its start. */
  note: string;
  created_at: string;
  /** How many wakes in a row led to it. */
  depth: number;
  /** The operator's word, and the answer that settles an ask, do not wait for the cooldown. */
  urgent: boolean;
  /** The card that the operator starts the agent on with it. */
  card: string | null;
  mark: Mark | null;
  failures: number;
}

const NOTE_LENGTH = 280;
const SETTLES_AN_ASK = 'EXISTS (SELECT 1 FROM retired_asks WHERE ask_id = p.resolves AND reply_id = r.id)';
const SELECT = `SELECT p.seq, r.id, iif(p.kind = 'ask', 'ask', 'answer') AS kind, r.repo AS "from", p.recipient, p.verb,
    substr(r.text, p.note_start + 1, ${NOTE_LENGTH}) AS note, r.created_at, p.wake_depth AS depth,
    r.repo = '${OPERATOR}' OR ${SETTLES_AN_ASK} AS urgent,
    iif(r.repo = '${OPERATOR}', p.details ->> 'card', NULL) AS card, m.mark, coalesce(m.failures, 0) AS failures
  FROM ${POSTS} LEFT JOIN wake_marks m ON m.agent = @agent AND m.signal_id = r.id`;

/** A broadcast is owed no reply, so one wake settles it. */
const ASKS = `${OWED} AND NOT (${TO_EVERYONE} AND coalesce(m.mark, '') IN ('handled', 'dismissed'))`;
/** `resolves` is set only for a real ask. A wake that failed may have been handed the answer, and never read it. */
const ANSWER = `${TO_PERSONA} AND p.kind = 'signal' AND p.resolves IS NOT NULL AND ${UNEXPIRED}`;
const ANSWERS = `${ANSWER} AND (m.mark IN ('retry', 'given-up') OR (m.mark IS NULL AND ${UNDELIVERED}))`;
const UNMARKED = 'NOT EXISTS (SELECT 1 FROM wake_marks WHERE agent = @agent AND signal_id = r.id)';
/** What others said over a day before this machine joined counts as delivered here, though nobody has read it. */
const BEFORE_JOINING = `EXISTS (SELECT 1 FROM origin o
  WHERE o.id != r.origin AND unixepoch(r.created_at) < unixepoch(o.shared_at, '-1 day'))`;

/** Oldest first. */
export function wakeSignals({ store, clock }: Core, persona: Persona): WakeSignal[] {
  return store
    .all<Omit<WakeSignal, 'urgent'> & { urgent: number }>(
      `${SELECT} WHERE ${ASKS} UNION ALL ${SELECT} WHERE ${ANSWERS} ORDER BY 1`,
      { ...personaParams(withBroadcasts(persona)), now: stamp(clock()) },
    )
    .map((row) => ({ ...row, urgent: row.urgent === 1 }));
}

/** The ids of the answers that have come for an agent since a time, and that no wake has carried. */
export function answersSince({ store, clock }: Core, persona: Persona, since: string): string[] {
  return store.column<string>(
    `SELECT r.id FROM ${POSTS} WHERE ${ANSWER} AND r.created_at >= @since AND ${UNMARKED}`,
    { ...personaParams(persona), since, now: stamp(clock()) },
  );
}

/** The ids of the answers that have been handed to an agent on this machine, and that have no mark. */
export function answersRead({ store, clock }: Core, persona: Persona): string[] {
  return store.column<string>(
    `SELECT r.id FROM ${POSTS} WHERE ${ANSWER} AND ${UNMARKED} AND NOT (${UNDELIVERED})
       AND NOT ${BEFORE_JOINING}`,
    { ...personaParams(persona), now: stamp(clock()) },
  );
}

/** With `failed`, it counts one more failure. */
export function markSignal(core: Core, agent: string, id: string, mark: Mark, failed = false): void {
  core.store.write((tx) => {
    tx.run(
      `INSERT INTO wake_marks VALUES (@agent, @id, @mark, @failed, @hlc)
       ON CONFLICT DO UPDATE SET mark = @mark, failures = failures + @failed, hlc = @hlc`,
      { agent, id, mark, failed: Number(failed), hlc: tick(core).hlc },
    );
    tx.changed('wake_marks', rowKey(agent, id));
  });
}

export function failuresOf({ store }: Core, agent: string, id: string): number {
  return store.number('SELECT failures FROM wake_marks WHERE agent = @agent AND signal_id = @id', {
    agent,
    id,
  });
}
