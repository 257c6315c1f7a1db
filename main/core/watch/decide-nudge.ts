import { BROADCASTS } from '../agents/names.ts';
import { MINUTE } from '../platform/clock.ts';
import type { AgentFacts, World } from './decide.ts';
import { holderHold } from './decide-host.ts';
import { type Hold, hold, holdUntil } from './holds.ts';
import type { WakeSignal } from './signals.ts';

/** A person's open session, or a woken one that waits for its background tasks. */
export interface LiveSession {
  id: string;
  idle: boolean;
  last_seen_at: string;
  /** Its undelivered mail. `signal` is false for news; `own` is a reply to something that this session wrote. */
  mail: { seq: number; depth: number; signal: boolean; own: boolean }[];
  nudge: { mail_seq: number; tries: number; sent_at: string } | null;
}

export interface Nudge {
  session: string;
  mail_seq: number;
  depth: number;
  /** Counts from 1 for the same mail. */
  tries: number;
}

/** The socket, and then the bell file. */
const TRIES = 2;
const RESPONSE_MS = 5000;
/** No hook tells of a turn that a person has interrupted, so a silent session counts as idle. */
const SILENT_MS = 5 * MINUTE;
/** News waits this long after a turn, in which a one-shot session exits and a person may type on. */
const SETTLE_MS = 30_000;

/** Which of an agent's sessions to nudge, or why none. */
export function decideNudge(
  world: World,
  { sessions, requested, sharing }: AgentFacts,
  due: readonly WakeSignal[],
): Nudge | Hold {
  const { now, limits } = world;
  const isResting = ({ idle, last_seen_at }: LiveSession) =>
    idle || Date.parse(last_seen_at) < now.getTime() - SILENT_MS;
  // The machine that has the lease sees to the agent's mail, as a session at work does.
  const elsewhere = sharing && holderHold(sharing);
  const isOneAtWork = Boolean(elsewhere) || !sessions.every(isResting);
  const resting = sessions.filter(isResting).sort((a, b) => (a.last_seen_at < b.last_seen_at ? 1 : -1));
  let held = elsewhere ?? hold(isOneAtWork ? 'awake' : 'live');

  for (const { id, last_seen_at, mail: all, nudge } of resting) {
    const unread = all.filter(
      ({ depth, signal, own }) =>
        (own || !isOneAtWork) &&
        (signal || world.nudge_for_posts) &&
        (limits.max_chain_depth === 0 || depth < limits.max_chain_depth),
    );
    // A briefing hands over asks without starting a turn, so each gets one reminder, at the pace of news.
    const owed = due.filter(
      ({ seq, recipient }) =>
        !isOneAtWork &&
        !BROADCASTS.includes(recipient) &&
        (!nudge || nudge.tries > 0 || nudge.mail_seq < seq),
    );
    const mail = [...unread, ...owed.map(({ seq, depth }) => ({ seq, depth, signal: false }))];
    const mail_seq = Math.max(0, ...mail.map(({ seq }) => seq));
    if (requested) return { session: id, mail_seq, depth: 1, tries: 1 };
    if (mail.length === 0) continue;

    const sent = nudge ? Date.parse(nudge.sent_at) : 0;
    const awaited = nudge?.tries && holdUntil(sent + RESPONSE_MS, now, hold('nudged'));
    if (awaited) return awaited;
    const tried = nudge && nudge.mail_seq >= mail_seq ? nudge.tries : 0;
    const newsAt = Math.max(Date.parse(last_seen_at) + SETTLE_MS, sent + limits.cooldown_secs * 1000);
    const early = tried === 0 && !mail.some(({ signal }) => signal) && holdUntil(newsAt, now, hold('live'));
    if (early) held = early;
    else if (tried >= TRIES) held = hold('deaf');
    else
      return {
        session: id,
        mail_seq,
        depth: 1 + Math.max(...mail.map(({ depth }) => depth)),
        tries: tried + 1,
      };
  }
  return held;
}
