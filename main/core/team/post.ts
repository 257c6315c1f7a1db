import { BROADCASTS } from '../agents/names.ts';
import type { Persona } from '../agents/personas.ts';
import { BOOSTS, REFLECTION_COLUMNS, type Reflection, type Row } from '../memory/reflection.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import { splitList } from '../platform/text.ts';
import type { Params } from '../store/store.ts';
import type { Details } from './signal-text.ts';

/** A reflection on the bullpen. */
export interface Post extends Reflection {
  /** The id of the post that began its thread. */
  thread_id: string;
  /** Null for a post that lives for ever. */
  expires_at: string | null;
  /** An ask is a signal whose verb was wake-worthy when it was sent. */
  kind: 'musing' | 'signal' | 'ask';
  recipient: string | null;
  verb: string | null;
  status: string | null;
  details: Details;
  /** Where the note starts in `text`, after a signal's header. */
  note_start: number;
  /** The ask that this answers, set only when the recipient really made that ask. */
  resolves: string | null;
  resolved: boolean;
  /** Whether this is an ask that nobody has replied to and that is still live. */
  unanswered: boolean;
}

// SQL tests over `posts p` and `reflections r`.
export const POSTS = 'posts p CROSS JOIN reflections r ON r.seq = p.seq';
export const UNEXPIRED = "coalesce(p.expires_at, 'Z') > @now";
export const RESOLVED = 'EXISTS (SELECT 1 FROM resolutions WHERE post_id = r.id)';
export const LIVE = `r.archived_at IS NULL AND ${UNEXPIRED} AND NOT ${RESOLVED}`;
export const UNANSWERED = `p.kind = 'ask' AND ${LIVE} AND NOT EXISTS (SELECT 1 FROM retired_asks WHERE ask_id = r.id)`;
export const TO_EVERYONE = `p.recipient IN (${BROADCASTS.map((address) => `'${address}'`).join()})`;
// These two take `personaParams`.
export const BY_PERSONA = 'r.repo IN (SELECT value FROM json_each(@repos))';
export const TO_PERSONA = 'p.recipient IN (SELECT value FROM json_each(@addresses))';

export function personaParams({ agent, repos, addresses }: Persona): Params {
  return { agent, repos: JSON.stringify(repos), addresses: JSON.stringify(addresses) };
}

type PostRow = Omit<Row<Post>, 'details' | 'resolved' | 'unanswered'> & {
  details: string | null;
  resolved: number;
  unanswered: number;
};

/** The posts that `clauses` (WHERE onwards) select. `@now` is bound. */
export function selectPosts({ store, clock }: Core, clauses: string, params: Params = {}): Post[] {
  const rows = store.all<PostRow>(
    `SELECT ${REFLECTION_COLUMNS}, p.thread_id, p.expires_at, p.kind, p.recipient, p.verb, p.status, p.details,
       p.note_start, p.resolves, ${RESOLVED} AS resolved, ${UNANSWERED} AS unanswered
     FROM ${POSTS} ${BOOSTS} ${clauses}`,
    { now: stamp(clock()), ...params },
  );
  return rows.map((row) => ({
    ...row,
    tags: splitList(row.tags),
    details: JSON.parse(row.details ?? '{}') as Details,
    resolved: row.resolved === 1,
    unanswered: row.unanswered === 1,
  }));
}

export function countPosts({ store, clock }: Core, where: string, params: Params = {}): number {
  return store.number(`SELECT count(*) FROM ${POSTS} WHERE ${where}`, { now: stamp(clock()), ...params });
}

export function findPost(core: Core, id: string): Post | undefined {
  return selectPosts(core, 'WHERE p.seq = (SELECT seq FROM reflections WHERE id = @id)', { id })[0];
}

export function newestPostSeq({ store }: Core): number {
  return store.number('SELECT max(seq) FROM posts');
}

export function isDirected({ recipient }: Pick<Post, 'recipient'>): boolean {
  return recipient !== null && !BROADCASTS.includes(recipient);
}
