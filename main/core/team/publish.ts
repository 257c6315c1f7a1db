import { personaOf } from '../agents/personas.ts';
import { wakeDepthOf } from '../agents/sessions.ts';
import type { Draft } from '../memory/draft.ts';
import { insertReflection, type Placement } from '../memory/insert.ts';
import type { Context } from '../operation/context.ts';
import { messageOf } from '../platform/errors.ts';
import { plural } from '../platform/text.ts';
import { retireAsks } from './asks.ts';
import { expiryOf } from './lifetime.ts';
import { openMailbox } from './mail.ts';
import { findPost } from './post.ts';
import { NO_REPLY, type Reply, replyOf } from './reply.ts';
import { checkSignal, unknownRecipientWarning, unknownVerbWarning } from './signal-rules.ts';
import { parseSignal } from './signal-text.ts';
import { loadVerbs } from './verbs.ts';

interface Publication extends Omit<Placement, 'audience'> {
  /** Overrides what the signal would do to pending asks. */
  reply?: Reply;
}

/** The one way onto the bullpen, so that a signal's rules hold whichever command or host wrote it. */
export function publish(context: Context, draft: Draft, { reply: given, ...placement }: Publication): string {
  const sender = personaOf(context, placement.repo);
  const signal = parseSignal(draft.text);
  const verbs = signal ? loadVerbs(context) : [];
  const verb = verbs.find(({ name }) => name === signal?.verb);
  if (signal) checkSignal(context, sender, signal, verb);

  return context.store.write((tx) => {
    // Whoever speaks has joined, and so gets everything said from here on.
    openMailbox(context, sender);
    const reply = given ?? (signal ? replyOf(context, sender, signal, draft.parentId) : NO_REPLY);
    const parentId = draft.parentId ?? reply.resolves?.id ?? null;
    const { id, seq } = insertReflection(context, { ...draft, parentId }, { ...placement, audience: 'team' });
    tx.run(
      `INSERT INTO posts VALUES
         (@seq, @thread_id, @expires_at, @kind, @recipient, @verb, @status, @details, @note_start, @resolves, @depth)`,
      {
        seq,
        thread_id: (parentId && findPost(context, parentId)?.thread_id) ?? id,
        expires_at: expiryOf(draft, context.clock()),
        kind: !signal ? 'musing' : verb?.wakes && signal.recipient ? 'ask' : 'signal',
        recipient: signal?.recipient ?? null,
        verb: signal?.verb ?? null,
        status: signal?.status ?? null,
        details: signal && JSON.stringify(signal.details),
        note_start: signal?.noteStart ?? 0,
        resolves: reply.resolves?.id ?? null,
        depth: wakeDepthOf(context, sender.agent),
      },
    );
    tx.changed('posts', id);
    if (!signal) return id;

    const say = (notice: string | null) => notice && tx.afterCommit(() => context.notice(notice));
    say(unknownRecipientWarning(context, sender, signal.recipient));
    if (signal.verb && !verb) say(unknownVerbWarning(signal.verb, verbs));
    if (signal.details.resolves && !reply.resolves && reply.retires.length === 0) {
      say(
        'Its `resolves` names no pending ask that the recipient made of you, so it resolves nothing and retires nothing. `legion pending-replies` shows the ids.',
      );
    }
    try {
      retireAsks(context, sender, reply.retires, id);
      if (reply.retires.length > 0)
        say(`Retired ${plural(reply.retires.length, 'pending ask')} from ${signal.recipient}.`);
    } catch (error) {
      if (!context.store.inTransaction) throw error;
      say(`Sent, but the asks it replies to are still pending: ${messageOf(error)}`);
    }
    return id;
  });
}
