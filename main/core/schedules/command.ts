import { SELF } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { draftOf } from '../memory/draft.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';
import { checkSignal, unknownRecipientWarning } from '../team/signal-rules.ts';
import { parseSignal } from '../team/signal-text.ts';
import { loadVerbs } from '../team/verbs.ts';
import { authorOf } from './schedule.ts';

/** The text as it will be posted. The rules of posting apply now, while someone is there to read a refusal. */
export function checkedCommand(context: Context, repo: string, given: string): string {
  if (given.trim() === '')
    throw new LegionError('InvalidInput', 'The schedule has nothing to post. Give the text with --command.');
  const command = draftOf(context, { text: given }).text;
  const signal = parseSignal(command);
  if (!signal) return command;
  if (signal.recipient === SELF)
    throw new LegionError(
      'InvalidInput',
      `A schedule cannot post to @self. To wake its agent, write @${repo}.`,
    );

  const sender = personaOf(context, authorOf(context, { repo, command }));
  const verbs = loadVerbs(context);
  const verb = verbs.find(({ name }) => name === signal.verb);
  checkSignal(context, sender, signal, verb);
  const stranger = unknownRecipientWarning(context, sender, signal.recipient);
  if (stranger) context.notice(stranger);
  if (signal.recipient && !verb) {
    const cause = signal.verb ? `"${cut(signal.verb, 60)}" is not a known verb` : 'Its signal has no verb';
    const waking = verbs.filter(({ wakes }) => wakes).map(({ name }) => name);
    context.notice(`${cause}, so this schedule wakes nobody. The verbs that wake: ${waking.join(', ')}.`);
  }
  return command;
}
