import { addressOf } from '../agents/names.ts';
import { type Persona, personaOf } from '../agents/personas.ts';
import { resolveMember } from '../agents/repos.ts';
import { CHECKPOINT } from '../memory/reflection.ts';
import type { Context } from '../operation/context.ts';
import { HOUR, stamp } from '../platform/clock.ts';
import { pendingAsks } from './asks.ts';
import { BY_PERSONA, isDirected, LIVE, type Post, personaParams, selectPosts } from './post.ts';
import type { RepoInput } from './schemas.ts';

export type Category = 'REVIEW' | 'QUESTION' | 'REQUEST' | 'SIGNAL' | 'MENTION' | 'BLOCKER' | 'UPDATE';

export interface StatusItem extends Pick<Post, 'id' | 'repo' | 'text' | 'created_at'> {
  category: Category;
}

/** How far `status` looks back, and how much of each kind it shows. */
export const STATUS_HOURS = 8;
export const STATUS_ITEMS = 10;

const REVIEW = /\breview/i;
const BLOCKER = /\bblock(ed|er|ers|ing)\b/i;
const SHIPPED = /\b(shipped|merged|released|deployed|launched)\b/i;
const UPDATE_VERBS = ['announce', 'info', 'ack', 'answer'];

type Judged = Pick<Post, 'text' | 'kind' | 'recipient' | 'verb' | 'domain'>;

/** What a post needs from the reader, or null. An ask that is no longer `owed` needs nothing. */
export function needOf(post: Judged, { addresses }: Persona, owed: boolean): Category | null {
  const topic = REVIEW.test(post.text) ? 'REVIEW' : BLOCKER.test(post.text) ? 'BLOCKER' : null;
  if (owed) return post.verb === 'question' ? 'QUESTION' : (topic ?? 'REQUEST');
  const toReader = addresses.includes(post.recipient ?? '');
  const toEveryone = post.recipient !== null && !isDirected(post);
  if (post.kind === 'ask' && (toReader || toEveryone)) return null;
  if (toReader) return post.verb === 'answer' ? 'SIGNAL' : (topic ?? 'SIGNAL');
  const mentions = post.text.match(/(?<![\w@])@[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*/gu) ?? [];
  if (mentions.some((mention) => addresses.includes(addressOf(mention)))) return topic ?? 'MENTION';
  return toEveryone ? topic : null;
}

export function isUpdate({ text, kind, verb, domain }: Judged): boolean {
  return kind !== 'ask' && (domain === CHECKPOINT || UPDATE_VERBS.includes(verb ?? '') || SHIPPED.test(text));
}

/** Others' live posts of the last hours, newest first, sorted into needs and changes. Owed asks count at any age. */
function survey(
  context: Context,
  repo: string,
  hours: number,
): { needs: StatusItem[]; changes: StatusItem[] } {
  const persona = personaOf(context, repo);
  const owed = pendingAsks(context, persona).reverse();
  const owedIds = new Set(owed.map((ask) => ask.id));
  const recent = selectPosts(
    context,
    `WHERE ${LIVE} AND r.created_at >= @since AND NOT ${BY_PERSONA} ORDER BY +p.seq DESC`,
    {
      ...personaParams(persona),
      since: stamp(context.clock(), -hours * HOUR),
    },
  );
  const needs: StatusItem[] = [];
  const changes: StatusItem[] = [];
  for (const post of [...owed, ...recent.filter(({ id }) => !owedIds.has(id))]) {
    const item = { id: post.id, repo: post.repo, text: post.text, created_at: post.created_at };
    const category = needOf(post, persona, owedIds.has(post.id));
    if (category) needs.push({ ...item, category });
    else if (isUpdate(post)) changes.push({ ...item, category: 'UPDATE' });
  }
  return { needs, changes };
}

export function teamStatus(
  context: Context,
  input: RepoInput,
): { repo: string; needs: StatusItem[]; changes: StatusItem[] } {
  const repo = resolveMember(context, input.repo);
  const { needs, changes } = survey(context, repo, STATUS_HOURS);
  return { repo, needs: needs.slice(0, STATUS_ITEMS), changes: changes.slice(0, STATUS_ITEMS) };
}

export function needs(context: Context, input: RepoInput): { repo: string; needs: StatusItem[] } {
  const repo = resolveMember(context, input.repo);
  return { repo, needs: survey(context, repo, 24).needs.slice(0, 20) };
}
