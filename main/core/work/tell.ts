import { addressOf } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { draftOf } from '../memory/draft.ts';
import type { Context } from '../operation/context.ts';
import { preview } from '../platform/text.ts';
import { publish } from '../team/publish.ts';
import { NO_REPLY } from '../team/reply.ts';
import { MAX_NOTE } from '../team/send.ts';
import { composeSignal, type SignalParts } from '../team/signal-text.ts';

type News = Pick<SignalParts, 'to' | 'status'> & {
  from: string;
  verb: 'announce' | 'info';
  note: string;
  details?: SignalParts['details'];
};

/** A signal for the record. Legion sends it for an agent, so it must not pass for that agent's reply to an ask. */
export function tell(context: Context, { from, to, note, details = {}, ...parts }: News): void {
  if (personaOf(context, from).agent === personaOf(context, to).agent) return;
  const text = composeSignal({ ...parts, to: addressOf(to), details, note: preview(note, MAX_NOTE) });
  publish(context, draftOf(context, { text }), { repo: from, reply: NO_REPLY });
}
