import { BROADCASTS, isSameName } from '../agents/names.ts';
import { type Persona, personaOf } from '../agents/personas.ts';
import { resolveMember } from '../agents/repos.ts';
import type { Context, Core } from '../operation/context.ts';
import { insertFact } from '../store/facts.ts';
import { BY_PERSONA, LIVE, type Post, personaParams, selectPosts, TO_PERSONA } from './post.ts';
import type { PendingInput } from './schemas.ts';

/** The SQL test for an ask that an agent owes a reply. It takes `personaParams`. */
export const OWED = `${TO_PERSONA} AND p.kind = 'ask' AND ${LIVE} AND NOT ${BY_PERSONA}
  AND NOT EXISTS (SELECT 1 FROM retired_asks WHERE ask_id = r.id AND agent = @agent)`;

export interface Pending {
  repo: string;
  /** Oldest first. */
  asks: Post[];
}

export function pendingReplies(context: Context, input: PendingInput): Pending {
  const repo = resolveMember(context, input.repo);
  return { repo, asks: pendingAsks(context, personaOf(context, repo), input) };
}

/** The asks that an agent owes a reply, oldest first. Looking at them retires nothing. */
export function pendingAsks(
  core: Core,
  persona: Persona,
  { directed }: { directed?: boolean | undefined } = {},
): Post[] {
  return selectPosts(
    core,
    `WHERE ${OWED} ORDER BY p.seq`,
    personaParams(directed ? persona : withBroadcasts(persona)),
  );
}

export function withBroadcasts(persona: Persona): Persona {
  return { ...persona, addresses: [...persona.addresses, ...BROADCASTS] };
}

export function isBy(post: Pick<Post, 'repo'>, { repos }: Persona): boolean {
  return repos.some((repo) => isSameName(repo, post.repo));
}

/** Whether `post` is an ask that `asker` really made of `replier`. */
export function isAskBetween(post: Post, asker: Persona, replier: Persona): boolean {
  return (
    post.kind === 'ask' &&
    isBy(post, asker) &&
    withBroadcasts(replier).addresses.includes(post.recipient ?? '')
  );
}

/** Takes asks off one agent's queue. The thread stays on the bullpen, and on other recipients' queues. */
export function retireAsks(
  core: Core,
  { agent }: Persona,
  asks: readonly Post[],
  reply_id: string | null,
): void {
  core.store.write(() => {
    for (const ask of asks) insertFact(core, 'retired_asks', { ask_id: ask.id, agent, reply_id });
  });
}
