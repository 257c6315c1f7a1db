import { type Persona, personaOf } from '../agents/personas.ts';
import type { Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { isAskBetween, isBy, pendingAsks } from './asks.ts';
import { findPost, isDirected, type Post } from './post.ts';
import type { ParsedSignal } from './signal-text.ts';

/** What a signal does to the asks that its recipient made of its sender. */
export interface Reply {
  /** The ask that an `answer` settles. */
  resolves: Post | null;
  retires: Post[];
}

export const NO_REPLY: Reply = { resolves: null, retires: [] };

/**
 * Any signal to an agent retires all of that agent's pending asks, and an answer resolves the one it
 * follows, else the oldest. A `resolves` detail narrows both to the ask it names, and so to none
 * when the id is mistyped.
 */
export function replyOf(
  core: Core,
  sender: Persona,
  signal: Pick<ParsedSignal, 'recipient' | 'verb' | 'details'>,
  follows: string | null,
): Reply {
  if (!signal.recipient || !isDirected(signal)) return NO_REPLY;
  const asker = personaOf(core, signal.recipient);
  const pending = pendingAsks(core, sender).filter((ask) => isBy(ask, asker));
  const claimed = findPost(core, wholeId(signal.details.resolves?.toLowerCase() ?? '', pending));
  const named = claimed && isAskBetween(claimed, asker, sender) ? claimed : undefined;
  if (signal.details.resolves && !named) return NO_REPLY;
  const answered = named ?? pending.find((ask) => ask.id === follows) ?? pending[0] ?? null;
  return {
    resolves: signal.verb === 'answer' ? answered : null,
    retires: named ? pending.filter((ask) => ask.id === named.id) : pending,
  };
}

/** The id of the one pending ask that starts so. Anything else stays as it was given. */
function wholeId(given: string, pending: readonly Post[]): string {
  const ids = pending.map(({ id }) => id).filter((id) => given !== '' && id.startsWith(given));
  if (ids.length < 2) return ids[0] ?? given;
  throw new LegionError(
    'AmbiguousId',
    `"${given}" is ambiguous. Give more of the id:\n  ${ids.join('\n  ')}`,
  );
}
