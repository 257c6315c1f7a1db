import { closest, distance } from 'fastest-levenshtein';
import { BROADCASTS, OPERATOR, SELF, WATCH } from '../agents/names.ts';
import { agentAddresses, type Persona, personaOf } from '../agents/personas.ts';
import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';
import type { ParsedSignal } from './signal-text.ts';
import type { Verb } from './verbs.ts';

/** Refuses a signal that nobody could get or that lacks what its verb requires, on whichever road it came. */
export function checkSignal(
  context: Context,
  sender: Persona,
  signal: ParsedSignal,
  verb: Verb | undefined,
): void {
  const { recipient, details } = signal;
  if (recipient && (recipient === SELF || personaOf(context, recipient).agent === sender.agent)) {
    throw new LegionError(
      'Refused',
      `${sender.agent} cannot signal itself: its own signals never reach its inbox. Leave a note for your next session with \`legion checkpoint\` or \`legion reflect\`.`,
    );
  }
  const missing = verb?.required.find((key) => !Object.hasOwn(details, key) || details[key] === '');
  if (verb && missing) {
    const example = missing === 'budget' ? 'budget:2h' : `${missing}:<value>`;
    throw new LegionError(
      'Refused',
      `The verb ${verb.name} needs "${missing}" in its details, as in --details "${example}".`,
    );
  }
}

/** Such a signal is stored all the same: its agent may not have had a first session yet. */
export function unknownRecipientWarning(
  core: Core,
  sender: Persona,
  recipient: string | null,
): string | null {
  if (recipient === null)
    return 'Stored, but its first word starts with @ and names nobody, so it reaches no inbox.';
  const agents = agentAddresses(core);
  const standing = [OPERATOR, WATCH, ...BROADCASTS];
  if (agents.includes(recipient) || standing.includes(recipient)) return null;

  const name = cut(recipient, 100);
  const others = agents.filter((address) => !sender.addresses.includes(address));
  // These short words are nearest to almost anything, so they count only against a slip of a letter or two.
  const misspelt = standing.filter((address) => distance(name, address) <= address.length / 3);
  const candidates = [...others, ...misspelt];
  const advice =
    candidates.length > 0
      ? `The nearest known name is "${closest(name, candidates)}".`
      : 'No other agent is known yet; one of that name gets it in its first session.';
  return `Stored, but no agent is known as "${name}". ${advice}`;
}

export function unknownVerbWarning(given: string, verbs: readonly Verb[]): string {
  const name = cut(given, 100);
  const names = verbs.map((verb) => verb.name);
  const nearest = closest(name.toLowerCase(), names);
  const hint =
    distance(name.toLowerCase(), nearest) <= 2
      ? `Did you mean "${nearest}"?`
      : `Known verbs: ${names.join(', ')}.`;
  return `Sent, but "${name}" is not a known verb, so it asks for no reply and wakes nobody. ${hint}`;
}
